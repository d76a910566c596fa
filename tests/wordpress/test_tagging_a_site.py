import json
from pathlib import Path

import pytest

from keywright import Document, Model
from keywright.formats.wordpress import connection
from keywright.formats.wordpress.site import WordPressSite
from keywright.formats.wordpress.tagging import TaggableSite

SURE = ["--model", "model", "--closed", "--limit", "1"]
POSTS = "return $wpdb->get_results('SELECT * FROM wp_posts');"
# For the nth request that writes a post or a tag, once WordPress has done what it asks.
FAILING = """add_filter('rest_post_dispatch', function ($answer, $server, $request) {
    if ($request->get_method() != 'POST') return $answer;
    update_option('writes', $nth = get_option('writes') + 1);
    return in_array($nth, %s) ? new WP_REST_Response([], %d) : $answer;
}, 10, 3);"""


@pytest.fixture
def trained(wordpress, run):
    return run("train", wordpress.address, "--model", "model")


def write(address, keywords, meanwhile=lambda: None):
    """Gives every untagged post these keywords."""
    with WordPressSite.open(address) as site:
        posts = TaggableSite.fetch(site, untagged=True)
        change = posts.with_keywords([keywords] * len(posts.documents))
        meanwhile()
        return dict(change.write()), site.report


def test_a_site_is_learned_from_shown_its_changes_and_tagged(wordpress, run, trained):
    assert "108 documents added" in trained.err
    new = {subject: wordpress.add(subject) for subject in wordpress.subjects}
    private = wordpress.add("energy", post_status="private")
    shown = run("tag", wordpress.address, *SURE, "--check", status=1)
    assert f"@@ News ({wordpress.id(new['R&D'])}) @@\n+R&D\n" in shown.out
    assert "Would add 4 keywords to 4 documents." in shown.err
    assert not [line for line in wordpress.requests() if line.startswith("POST")]

    editor = wordpress.sign_in()
    assert "Added 5 keywords to 5 documents." in run("tag", editor, *SURE, "--write").err
    assert [wordpress.tags(number) for number in new.values()] == [{tag} for tag in new]
    assert wordpress.tags(private) == {"energy"}
    assert wordpress.php("return get_post_status($given);", private) == "private"
    assert len(wordpress.all_tags()) == 4

    before = wordpress.php(POSTS)
    wordpress.requests()
    assert "Nothing to add" in run("tag", editor, *SURE, "--write").err
    assert not [line for line in wordpress.requests() if line.startswith("POST")]
    assert wordpress.php(POSTS) == before

    said = run("train", editor, "--model", "model").err
    assert "4 documents added" in said
    assert "1 post left out as not public" in said
    wordpress.php("wp_trash_post($given);", new["energy"])
    assert "1 document withdrawn" in run("train", editor, "--model", "model").err
    stored = b"".join(path.read_bytes() for path in Path("model").rglob("*") if path.is_file())
    assert wordpress.passwords["editor"].encode() not in stored


def test_training_again_on_the_same_site_is_no_error(wordpress, run, trained):
    assert "No post has changed" in run("train", wordpress.address, "--model", "model").err


def test_an_edit_between_reading_and_writing_is_kept(wordpress):
    edited, trashed, deleted = (wordpress.add("energy") for _ in range(3))
    edit = f"""wp_update_post(['ID' => {edited}, 'post_content' => 'New words']);
        wp_set_post_tags({edited}, ['by hand', 'roofs']);
        wp_trash_post({trashed}); wp_delete_post({deleted}, true);"""
    done, report = write(wordpress.sign_in(), ["roofs", "太阳能"], lambda: wordpress.php(edit))
    assert wordpress.tags(edited) == {"by hand", "roofs", "太阳能"}
    assert wordpress.php("return get_post($given)->post_content;", edited) == "New words"
    assert (done[edited].added, done[trashed], done[deleted]) == (1, None, None)
    assert [(each.count, each.why) for each in report.left_out] == [(2, "deleted meanwhile")]
    assert wordpress.all_tags().count("roofs") == 1


def test_every_name_becomes_a_tag_of_its_own_or_is_left_out_aloud(wordpress):
    number = wordpress.add("energy")
    names = ["C", "C#", "C++", "Q&A", "Paris, Texas", "2024", "café", "cafe", "l'été", '"a" > b']
    names += ["a\\b", "🔥", "💧", "0", "网络安全", "網絡安全", "+", "长" * 100]
    _, report = write(wordpress.sign_in(), [*names, "<b>", "50%25", "长" * 201])
    assert {name.replace("&gt;", ">") for name in wordpress.tags(number)} == set(names)
    assert report.left_out[0].count == 3


def test_a_draft_makes_no_tag_that_visitors_could_list(wordpress):
    draft = wordpress.add("energy", post_status="draft")
    _, report = write(wordpress.sign_in(), ["Acme takeover", "Energy"])
    assert wordpress.tags(draft) == {"energy"}
    assert "Acme takeover" not in wordpress.all_tags()
    assert "give away" in report.left_out[0].why


def test_an_answer_that_is_lost_makes_no_tag_twice(wordpress, monkeypatch):
    number = wordpress.add("energy")
    monkeypatch.setattr(connection.time, "sleep", lambda seconds: None)
    wordpress.plug_in(FAILING % ([1, 3], 504))
    done, _ = write(wordpress.sign_in(), ["太阳能"])
    assert (wordpress.tags(number), done[number].added) == ({"太阳能"}, 1)
    assert len(wordpress.all_tags()) == 5


def test_a_run_that_failed_goes_on_where_it_stopped(wordpress, run, trained):
    new = [wordpress.add("绿茶") for _ in range(4)]
    wordpress.plug_in(FAILING % ([2], 500))
    command = ["tag", wordpress.sign_in(), *SURE, "--untagged", "--write"]
    [line] = run(*command, status=1).err.splitlines()
    assert "Done so far: 1 document" in line
    assert "Added 2 keywords" in run(*command).err
    assert [wordpress.tags(number) for number in new] == [{"绿茶"}] * 4


def test_renames_and_merges_reach_the_site_and_files_in_one_diff(wordpress, run):
    short, both = (wordpress.add("javascript", tags_input=t) for t in ("js", "js,javascript,R&D"))
    Path("a.md").write_text("---\ntags: [js, news]\n---\nClosures\n")
    with Model.open("model", create=True) as model:
        model.train([Document("Words", keywords=["js", "javascript", "energy"])])
        model.merge("js", into="javascript")
        model.rename("energy", "Energy")
    command = ["tag", "a.md", wordpress.sign_in(), "--model", "model", "--limit", "0"]
    shown = run(*command)
    assert "+tags: [javascript, news]\n" in shown.out
    assert f"({wordpress.id(short)}) @@\n-js\n+javascript\n" in shown.out
    assert "Would rename 30 keywords on 30 documents." in shown.err
    assert "Renamed 30 keywords on 30 documents." in run(*command, "--write").err
    assert (wordpress.tags(short), wordpress.tags(both)) == ({"javascript"}, {"javascript", "R&D"})
    assert wordpress.tags(wordpress.numbers[0]) == {"Energy"}
    assert "Nothing to rename" in run(*command, "--check").err


def test_a_missing_right_stops_it_before_anything_is_written(wordpress, run):
    other = wordpress.add("energy")
    own = wordpress.add("energy", author="author", post_title="Sun & wind")
    video = "<iframe src='/film'></iframe> Solar panels are cheap."
    embedded = wordpress.add("energy", author="author", post_content=video)
    options = ["--untagged", "--write", "--threshold", "0"]
    for role, said in [
        ("", "needs a user and a password"),
        ("subscriber", "'subscriber' may not edit posts"),
        ("author", f"'author' may not edit post {other}."),
    ]:
        address = wordpress.sign_in(role) if role else wordpress.address
        [line] = run("tag", address, *options, status=1).err.splitlines()
        assert said in line
    assert not wordpress.tags(own)
    assert "would strip" in run("tag", address, *options, "--skip-bad").err
    assert [bool(wordpress.tags(number)) for number in (own, other, embedded)] == [1, 0, 0]
    run("tag", wordpress.sign_in(), *options)
    assert wordpress.tags(embedded)
    assert video in json.dumps(wordpress.php(POSTS))
