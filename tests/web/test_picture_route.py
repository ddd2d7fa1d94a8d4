import base64

from screenshots import Screen


def test_a_canvas_is_read(api):
    image = Screen().draw(["crane"], ["ghost"]).convert("RGBA")
    picture = {"width": image.width, "height": image.height, "base64": base64.b64encode(image.tobytes()).decode()}
    assert api.post("read", json={"pictures": [picture]}).json()["rows"] == ["crane:....."]
    assert api.post("read", json={"pictures": [picture | {"width": 7}]}).json()["code"] == "picture_malformed"
    assert api.post("read", json={"pictures": [{"width": 7}]}).json()["code"] == "malformed"
