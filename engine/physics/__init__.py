"""Colliders, and all that depends on them: contacts, solids, bodies, bounces, walkers and queries."""
