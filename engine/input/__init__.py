"""What each player does on a tick, and how systems read it."""
