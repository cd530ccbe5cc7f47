"""Tools for working on allele."""
