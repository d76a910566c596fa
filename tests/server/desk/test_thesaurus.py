"""A thesaurus at the desk, and in the API behind it."""

import pytest
from playwright.sync_api import expect

from keywright import Model, read_vocabulary, sample

ITEM = {"id": "pay", "title": "The minimum wage", "text": "The minimum wage rose again."}


@pytest.fixture
def folder(tmp_path):
    with Model.open(tmp_path / "site", create=True) as model:
        model.train(vocabulary=read_vocabulary(sample.FOLDER / "thesaurus.ttl"))
    return tmp_path / "site"


def test_the_api_speaks_each_language_of_the_vocabulary(api, client):
    assert sorted(api("GET", "/concepts/thesaurus")["languages"]) == ["de", "en", "zh"]
    result = api("POST", "/suggest", ITEM, label_language="de")
    assert result["keywords"][0]["keyword"] == "Mindestlohn"
    wages, unknown = api("GET", "/concepts", keyword=["Wages", "x"], label_language="zh")
    assert (wages["narrower"][0]["label"], unknown) == ("最低工资", None)
    form = {"text": ITEM["text"], "language": "de-AT"}
    hits = client.post("/v1/projects/site/suggest", data=form).json()["results"]
    assert hits[0]["label"] == "Mindestlohn"
    refused = client.post("/api/projects/site/suggest?label_language=fi", json=ITEM)
    assert refused.is_client_error
    assert '"Mindestlohn"@de' in client.get("/api/projects/site/concepts/skos").text


def test_an_editor_steps_to_a_broader_concept_and_takes_it_instead(visit, folder):
    desk = visit(ITEM)
    desk.get_by_label("Language of the keywords").select_option("de")
    expect(desk.row("Mindestlohn")).to_be_focused()
    desk.button("Lohn", desk.locator(".neighbours")).click()
    desk.button("Wirtschaft", desk.dialog).click()
    expect(desk.dialog).to_contain_text("cannot be given")
    desk.button("Lohn", desk.dialog).click()
    desk.button("Use instead of “Mindestlohn”").click()
    expect(desk.accepted).to_have_text(["Lohn"])
    expect(desk.rejected).to_have_text(["Mindestlohn"])
    desk.press("b")
    expect(desk.dialog).to_contain_text("subjects/wages")
    desk.press("Escape", "Enter")
    expect(desk.notice).to_contain_text("Saved")
    with Model.open(folder) as model:
        saved = model.document("pay")
    assert (list(saved.keywords), list(saved.rejected)) == (["Wages"], ["Minimum wage"])


@pytest.mark.parametrize("locale", ["en-GB", "zh-CN"])
def test_the_choice_of_language_is_whole_on_a_phone(visit, locale):
    desk = visit(ITEM, viewport={"width": 390, "height": 700}, locale=locale)
    menu = desk.locator("select.label-language")
    expect(menu).to_be_in_viewport(ratio=1)
    shown = menu.bounding_box()["width"]
    menu.evaluate("menu => menu.style.cssText = 'flex: none; max-width: none'")
    assert shown >= menu.bounding_box()["width"] - 0.5
