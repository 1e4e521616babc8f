"""Fits a large network to Tengen's games on a GPU, and then the engine's own network to the large one."""
