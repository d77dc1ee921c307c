"""What every section of the home page relies on."""


def test_the_link_opens_the_first_screen(visitor):
    assert "Run a drive" in visitor.get("/").text
    visitor.cookie = ""
    assert visitor.get("/").status == 403
