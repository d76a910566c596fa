import json

import pytest

from keywright import Model, ReadReport, read
from keywright.errors import InputError
from keywright.formats import read_updates
from keywright.formats.wordpress.connection import PASSWORD

COMMENT = "return wp_insert_comment($given + ['comment_approved' => 1]);"
EXPORT = """
require ABSPATH . 'wp-admin/includes/export.php';
ob_start();
export_wp();
return ob_get_clean();
"""


def comment(wordpress, number, text, **fields):
    said = {"comment_post_ID": number, "comment_content": text, "comment_author": "Mirela"}
    return wordpress.php(COMMENT, said | fields)


def update(model, address):
    return model.add(read_updates(address, model.documents()))


def test_every_post_is_read_as_the_sites_export_has_it(wordpress, tmp_path):
    fields = {"post_title": "R&D 的预算", "tags_input": ["R&D", "绿茶"], "categories": ["Q&A"]}
    number = wordpress.add("R&D", **fields)
    comment(wordpress, number, "Who owns the <b>patents</b>?")
    comment(wordpress, number, "Not yet approved", comment_approved=0)
    comment(wordpress, number, "A link from afar", comment_type="pingback")
    posts = {post.id: post for post in read(wordpress.address)}
    assert len(posts) == 109
    post = posts[wordpress.id(number)]
    assert (post.title, post.text) == ("R&D 的预算", wordpress.subjects["R&D"])
    assert (post.keywords, post.category, post.date) == (["R&D", "绿茶"], "Q&A", "2024-03-09")
    assert (post.comments, post.published) == (["Who owns the patents?"], True)
    (tmp_path / "export.xml").write_text(wordpress.php(EXPORT))
    exported = {post.id: post for post in read("export.xml")}
    assert posts == {id: exported[id] for id in posts}


def test_only_an_editor_sees_what_is_unpublished(wordpress):
    hidden = [wordpress.add("energy", post_status=s) for s in ("private", "draft")]
    wordpress.add("energy", post_password="locked")
    wordpress.add("energy", post_status="trash")
    assert len(list(read(wordpress.address))) == 108
    report = ReadReport()
    posts = list(read(wordpress.sign_in(), report=report))
    assert [(p.id, p.title) for p in posts if not p.published] == [
        (wordpress.id(number), "News") for number in hidden
    ]
    assert len(posts) == 110
    assert [(each.count, each.why) for each in report.left_out] == [(1, "protected by a password")]


@pytest.mark.parametrize("ending", ["/", "/wp-admin/edit.php", "/wp-json/wp/v2/posts"])
def test_a_site_is_known_by_any_of_its_usual_addresses(wordpress, ending):
    assert next(read(wordpress.address + ending)).id == wordpress.id(wordpress.numbers[0])


def test_a_command_takes_a_site_as_it_takes_a_file(wordpress, run):
    lines = run("extract", wordpress.address, "--format", "jsonl").out.splitlines()
    assert len(lines) == 108
    assert "solar" in json.loads(lines[0])["keywords"][0]["keyword"].lower()


def test_only_what_changed_is_fetched_and_what_is_gone_is_withdrawn(wordpress):
    edited, retagged, discussed, drafted, locked, trashed, deleted = wordpress.numbers[:7]
    with Model.open("model", create=True) as model:
        assert update(model, wordpress.address).added == 108
        wordpress.requests()
        assert list(read_updates(wordpress.address, model.documents())) == []
        assert not [line for line in wordpress.requests() if "title" in line]
        wordpress.php(
            f"""wp_update_post(['ID' => {edited}, 'post_content' => 'Wind is cheap too.']);
            wp_set_post_tags({retagged}, []);
            wp_update_post(['ID' => {drafted}, 'post_status' => 'private']);
            wp_update_post(['ID' => {locked}, 'post_password' => 'locked']);
            wp_trash_post({trashed});
            wp_delete_post({deleted}, true);"""
        )
        comment(wordpress, discussed, "How hot should the water be?")
        new = wordpress.add("energy")
        done = update(model, wordpress.sign_in())
        assert (done.added, done.updated, done.withdrawn, done.unchanged) == (1, 3, 4, 0)
        [asked] = [line for line in wordpress.requests() if "title" in line]
        assert f"include={edited},{retagged},{discussed},{new}&" in asked
        assert model.document(wordpress.id(edited)).text == "Wind is cheap too."
        assert not model.document(wordpress.id(retagged)).keywords
        assert model.document(wordpress.id(discussed)).comments
        model.undo(done.decision)
        assert update(model, wordpress.address).withdrawn == 4
        wordpress.php(f"wp_publish_post({drafted});")
        assert update(model, wordpress.address).added == 1
        assert model.document(wordpress.id(drafted)).published


def test_a_model_that_began_with_an_export_keeps_its_pages(wordpress, tmp_path):
    page, gone = wordpress.add("energy", post_type="page"), wordpress.numbers[0]
    (tmp_path / "export.xml").write_text(wordpress.php(EXPORT))
    wordpress.php(f"wp_delete_post({gone}, true);")
    with Model.open("model", create=True) as model:
        model.add(read("export.xml"))
        done = update(model, wordpress.address)
        assert (done.added, done.updated, done.unchanged, done.withdrawn) == (0, 0, 107, 1)
        assert model.document(wordpress.id(page))
        assert list(read_updates(wordpress.address, model.documents())) == []
        # An old export is put right by the next reading of the site.
        wordpress.php("wp_set_post_tags($given, ['new']);", wordpress.numbers[1])
        update(model, wordpress.address)
        model.add(read("export.xml"))
        update(model, wordpress.address)
        assert model.document(wordpress.id(wordpress.numbers[1])).keywords == ("new",)


def test_comments_that_are_closed_to_the_api_stay_in_the_archive(wordpress):
    number = wordpress.numbers[0]
    comment(wordpress, number, "Which inverter is best?")
    with Model.open("model", create=True) as model:
        update(model, wordpress.address)
        wordpress.plug_in(
            "add_filter('rest_endpoints', fn($e) => array_diff_key($e, ['/wp/v2/comments' => 0]));"
        )
        update(model, wordpress.address)
        assert model.document(wordpress.id(number)).comments


CLOSED = """add_filter('rest_authentication_errors', fn() => (is_user_logged_in()
    ? null : new WP_Error('rest_not_logged_in', '', ['status' => 401])), 200);"""


def test_a_site_that_is_closed_to_visitors_is_read_by_a_user(wordpress):
    wordpress.plug_in(CLOSED)
    with pytest.raises(InputError, match=f"closed to visitors.*{PASSWORD}"):
        next(read(wordpress.address))
    assert next(read(wordpress.sign_in("subscriber"))).title == "Part 0"


@pytest.mark.parametrize(
    ("plug_in", "ending", "password", "said"),
    [
        ("", "", "not the right one", "did not accept the password for 'editor'"),
        ("", "", " ", f"no password for 'editor'. Put one in {PASSWORD}"),
        ("", "/2024/a-post/", "", "that is a page of a site"),
        ("remove_action('parse_request', 'rest_api_loaded');", "", "", "no WordPress API"),
        ("add_filter('rest_endpoints', fn() => []);", "", "", "no WordPress API"),
        (
            "add_filter('wp_is_application_passwords_available', '__return_false');",
            *("", "", "did not accept the password"),
        ),
        ("add_filter('rest_prepare_post', fn() => rest_ensure_response([]));", "", "", "plug-in"),
    ],
)
def test_a_fault_gets_one_plain_line(wordpress, run, monkeypatch, plug_in, ending, password, said):
    address = wordpress.sign_in() + ending
    monkeypatch.setenv(PASSWORD, password or wordpress.passwords["editor"])
    wordpress.plug_in(plug_in)
    [line] = run("convert", address, status=1).err.splitlines()
    assert line.startswith(f"Error: {wordpress.address}")
    assert said in line
    assert wordpress.passwords["editor"] not in line
