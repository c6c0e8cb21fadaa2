"""`make bench`: each piece of work beside its peer, in alternating rounds of one run."""
