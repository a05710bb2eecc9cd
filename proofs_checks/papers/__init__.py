"""Papers written as data: the file format, the verdict on each entry, and the reports."""
