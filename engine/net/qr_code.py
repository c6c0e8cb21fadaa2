"""A link as a QR code, for a phone's camera."""

QUIET_ZONE = 3  # modules of white around the code
LONGEST_LINK = 270  # bytes. A longer link's code would be too fine to fit on a page

QrCode = tuple[tuple[bool, ...], ...]  # rows of modules, with the quiet zone. True is dark


def qr_code_of(link: str) -> QrCode:
    """Empty for a link that no browser opens, or that is too long."""
    import segno  # from the extra `online`, and in a site only if that site can start a match

    if not link.startswith("http") or len(link.encode()) > LONGEST_LINK:
        return ()
    return tuple(tuple(map(bool, row)) for row in segno.make_qr(link, error="L").matrix_iter(border=QUIET_ZONE))
