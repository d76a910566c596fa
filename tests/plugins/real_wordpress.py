"""A real WordPress on loopback, which each test finds as it was first filled."""

import json
import os
import socket
import subprocess
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest

from keywright.formats.wordpress.connection import PASSWORD

ROUTER = str(Path(__file__).with_suffix(".php"))
SUBJECTS = {
    "energy": "Solar panels are getting cheaper, and a solar panel needs an inverter on the roof.",
    "R&D": "The laboratory funds research into prototypes, and its patents pay for experiments.",
    "绿茶": "绿茶经过杀青和揉捻，茶叶保持绿色。冲泡绿茶的水温不宜太高，茶汤才清香。",
    "javascript": "Closures and promises run in the browser, where a script handles each event.",
}
INSTALL = """
wp_install('A site', 'admin', 'admin@example.org', true, '', 'unused');
wp_delete_post(1, true);
update_option('timezone_string', 'Asia/Shanghai');
$passwords = [];
foreach (['editor', 'author', 'subscriber'] as $role) {
    $user = wp_insert_user(['user_login' => $role, 'user_pass' => 'unused', 'role' => $role]);
    $made = WP_Application_Passwords::create_new_application_password($user, ['name' => 'tests']);
    $passwords[$role] = WP_Application_Passwords::chunk_password($made[0]);
}
return $passwords;
"""
ADD = """
$numbers = [];
foreach ($given as $post) {
    $post['post_author'] = get_user_by('login', $post['author'] ?? 'editor')->ID;
    $post['post_category'] = array_map('wp_create_category', $post['categories'] ?? []);
    $post += ['post_status' => 'publish', 'post_date' => '2024-03-09 07:00:00'];
    $numbers[] = wp_insert_post(wp_slash($post));
}
return $numbers;
"""
KEEP = """
$wpdb->query('CREATE DATABASE kept');
foreach ($wpdb->tables() as $table) $wpdb->query("CREATE TABLE kept.$table SELECT * FROM $table");
"""
RESET = """
foreach ($wpdb->tables() as $table) {
    $wpdb->query("DELETE FROM $table");
    $wpdb->query("INSERT INTO $table SELECT * FROM kept.$table");
}
"""


class WordPress:
    """The site as its owner sees it, through WordPress's own functions and not its REST API."""

    subjects = SUBJECTS

    def __init__(self, folder, port):
        self.folder, self.host = folder, f"127.0.0.1:{port}"
        self.address = f"http://{self.host}"
        self.variables = os.environ | {"SITE_FOLDER": str(folder), "SITE_ADDRESS": self.address}
        self.command = ["php", "-d", "error_reporting=E_ERROR", "-d", "opcache.enable_cli=1"]
        self.command += ["-d", f"opcache.file_cache={folder}"]
        self.passwords = {}
        self.plug_in("")

    def php(self, code, given=None, *arguments):
        code = f"$given = json_decode(hex2bin('{json.dumps(given).encode().hex()}'), true); {code}"
        done = subprocess.run(
            [*self.command, ROUTER, *arguments],
            input=code.encode(),
            env=self.variables,
            capture_output=True,
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return json.loads(done.stdout)

    def plug_in(self, code):
        (self.folder / "plugin.txt").write_text(code)

    def add(self, subject, **fields):
        """A post on one of the subjects, and its number."""
        post = {"post_title": "News", "post_content": SUBJECTS[subject]} | fields
        return self.php(ADD, [post])[0]

    def tags(self, number):
        names = self.php("return wp_get_post_tags($given, ['fields' => 'names']);", number)
        return {name.replace("&amp;", "&") for name in names}

    def all_tags(self):
        return self.php("return get_tags(['hide_empty' => false, 'fields' => 'names']);")

    def id(self, number):
        return f"{self.host}/?p={number}"

    def requests(self):
        """Those since it was last asked."""
        log = self.folder / "requests.log"
        lines = log.read_text().splitlines() if log.exists() else []
        log.unlink(missing_ok=True)
        return lines

    def sign_in(self, role="editor"):
        """The address that names this user, whose password is put in the environment."""
        os.environ[PASSWORD] = self.passwords[role]
        return f"http://{role}@{self.host}"


@contextmanager
def running(command, family, address, log, **options):
    with (
        log.open("wb") as output,
        subprocess.Popen(command, stdout=output, stderr=output, **options) as process,
    ):
        try:
            for _ in range(1200):
                with socket.socket(family) as probe:
                    if not probe.connect_ex(address) or process.poll() is not None:
                        break
                time.sleep(0.05)
            assert process.poll() is None, log.read_text()
            yield
        finally:
            process.kill()


@pytest.fixture(scope="session")
def installed_wordpress(program):
    program("/usr/share/wordpress/wp-settings.php")
    program("php")
    server, install = program("/usr/sbin/mariadbd"), program("mariadb-install-db")
    with ExitStack() as stack:
        # Not under pytest's folder, whose path can be too long for a socket.
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        (folder / "content").mkdir()
        data = ["--no-defaults", f"--datadir={folder}/db", "--innodb-log-file-size=8M"]
        data += ["--innodb-flush-log-at-trx-commit=0", *["--user=root"] * (os.getuid() == 0)]
        subprocess.run([install, *data, "--skip-name-resolve"], check=True, capture_output=True)
        (folder / "db/site").mkdir()
        plug = str(folder / "db.sock")
        command = [server, *data, "--skip-networking", "--skip-grant-tables", f"--socket={plug}"]
        stack.enter_context(running(command, socket.AF_UNIX, plug, folder / "db.log"))
        with socket.create_server(("127.0.0.1", 0)) as free:
            place = free.getsockname()
        site = WordPress(folder, place[1])
        site.passwords = site.php(INSTALL, None, "install")
        posts = [
            {"post_title": f"Part {n}", "post_content": text, "tags_input": [tag]}
            for n in range(27)
            for tag, text in SUBJECTS.items()
        ]
        site.numbers = site.php(ADD, posts)
        site.php(KEEP)
        command, log = [*site.command, "-S", site.host, ROUTER], folder / "php.log"
        options = {"env": site.variables, "cwd": folder / "content"}
        stack.enter_context(running(command, socket.AF_INET, place, log, **options))
        yield site


@pytest.fixture
def wordpress(installed_wordpress, monkeypatch):
    """108 published posts, each with the tag of its subject."""
    monkeypatch.setenv(PASSWORD, "")
    installed_wordpress.plug_in("")
    installed_wordpress.php(RESET)
    installed_wordpress.requests()
    return installed_wordpress
