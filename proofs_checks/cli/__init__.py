"""The `infobounds` command, one module for each subcommand."""
