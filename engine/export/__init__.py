"""Makes what a creator hands to players: a site for a browser, or an app."""
