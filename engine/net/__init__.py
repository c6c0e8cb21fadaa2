"""Play over a network. A relay keeps the clock and knows no game, and each client predicts and rolls back.

Only `server.py` and `socket_wire.py` do any I/O.
"""
