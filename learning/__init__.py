"""Encoders, weak labels, classifiers, selection and simulation, on plain arrays."""
