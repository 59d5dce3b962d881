"""Builds small models from formulas: the examples, and files for tests."""
