"""Shipped weights, the folder of a model, and the resolvers that run one."""
