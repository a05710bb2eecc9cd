"""A fair binary signal seen through a Gaussian or log-normal response, and what a coarser response keeps of it."""

from symbolic.gaussian.models import Gaussian, LogNormal, small_effect_loss
from symbolic.gaussian.student import p_from_t

__all__ = ["Gaussian", "LogNormal", "p_from_t", "small_effect_loss"]
