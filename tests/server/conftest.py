import shutil
import threading
from contextlib import ExitStack, contextmanager

import httpx
import pytest

from keywright import Document, Model
from keywright.server import Service, create_app, listening

SUBJECTS = [
    ("Computing", ["firewall", "network security"], "firewall router packets ports traffic"),
    ("Computing", ["databases", "SQL"], "database index query table transaction"),
    ("Garden", ["tomatoes", "compost"], "tomatoes compost soil seedlings watering"),
    ("Kitchen", ["sourdough", "baking"], "sourdough flour oven starter crust"),
]
CHINESE = [
    ("科技", ["机器学习", "神经网络"], "机器学习 神经网络 训练数据 梯度下降 图像识别"),
    ("饮食", ["绿茶", "茶文化"], "绿茶 茶叶 冲泡 水温 茶文化"),
]


def archive():
    wordings = (
        (SUBJECTS, "On {} and {}", "The {} depends on the {}. Check the {}, the {} and the {}."),
        (CHINESE, "谈谈{}与{}", "{}离不开{}。我们还讨论了{}、{}和{}。"),
    )
    for subjects, title, text in wordings:
        for category, keywords, words in subjects:
            words = words.split()
            for turn in range(5):
                turned = words[turn:] + words[:turn]
                yield Document(
                    text.format(*turned),
                    title.format(*turned),
                    f"{keywords[0]}-{turn}",
                    keywords,
                    category=category,
                )
    yield Document("A firewall drops packets.", "Rules", "plural", ["firewalls"])


@pytest.fixture(scope="session")
def trained(tmp_path_factory):
    folder = tmp_path_factory.mktemp("trained") / "site"
    with Model.open(folder, create=True) as model:
        model.train(archive())
    return folder


@pytest.fixture
def folder(trained, tmp_path):
    """A model of the test's own, called `site`."""
    return shutil.copytree(trained, tmp_path / "site")


@pytest.fixture(scope="session")
def running():
    """Runs a real server on a free loopback port for a block, and gives its address."""

    @contextmanager
    def run(*folders, port=0, **options):
        with (
            listening.listen("127.0.0.1", port) as socket,
            Service.open(folders, **options) as service,
        ):
            url, server = listening.address(socket), listening.server_for(create_app(service))
            thread = threading.Thread(target=server.run, args=([socket],))
            thread.start()
            try:
                yield url
            finally:
                server.should_exit = True
                thread.join()

    return run


@pytest.fixture
def connect(running):
    """Starts a server for the rest of the test, and gives a client of it."""
    with ExitStack() as stack:

        def client(*folders, **options):
            url = stack.enter_context(running(*folders, **options))
            return stack.enter_context(httpx.Client(base_url=url, timeout=300, trust_env=False))

        yield client


@pytest.fixture
def client(connect, folder):
    return connect(folder)


@pytest.fixture
def api(client):
    """Calls Keywright's own API on `site`, and gives the JSON of an answer that must be good."""

    def call(method, path="", json=None, content=None, **params):
        url = f"/api/projects/site{path}"
        response = client.request(method, url, json=json, content=content, params=params)
        assert response.is_success, response.text
        return response.json() if response.content else None

    return call
