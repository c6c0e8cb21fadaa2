from engine.export.notices import app_licences


def test_an_app_has_the_licences_of_the_engine_of_python_and_of_each_library_whose_modules_it_holds():
    text = app_licences(["PIL.Image", "PIL", "esper", "json", "engine.cli"], ["libz.so.1"])
    headings = [part.split()[0].lower() for part in text.split("=" * 80 + "\n\n")[1:]]
    assert [each for each in headings if each in ("playfield", "python", "esper", "pillow", "numpy")] == [
        "playfield",
        "python",
        "esper",
        "pillow",
    ]
    assert "libz.so.1" in text
    assert "Permission is hereby granted" in text
