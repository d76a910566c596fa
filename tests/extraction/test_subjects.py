"""Lists as an editor reads them: subjects are in, and scraps of the text are out."""

import random

import pytest

from keywright import Document, Model, extract


def keywords(text, **options):
    return [suggestion.keyword for suggestion in extract(text, **options)]


@pytest.mark.parametrize(
    ("text", "wanted", "unwanted"),
    [
        (
            "本章讲解数据库优化。第一小节讲解查询缓存，第二小节讲解索引设计，最后一个小节讲解主从复制。",
            ["数据库优化", "索引设计", "主从复制"],
            ["小节", "讲解"],
        ),
        (
            "本报上海6月2日电（本报记者）市政府表示，将加快建设海上风电，并推广“光储直柔”建筑。"
            "专家指出，海上风电将带动港口物流。有关负责人强调，绿色金融是重要支撑。",
            ["海上风电", "光储直柔", "绿色金融"],
            ["记者", "专家", "指出", "强调", "表示", "负责人"],
        ),
        (
            "有三个库可选。第一个库支持net/http，第二个库也支持net/http，第三个库不支持net/http。",
            ["net/http"],
            ["支持", "第三个"],
        ),
        (
            "I got the Canon EOS R6 last week to replace my old camera. The autofocus is superb.",
            ["Canon EOS R6"],
            ["R6 last"],
        ),
        (
            "Aston Villa beat West Ham 3-1 on Sunday to reach the League Cup final.",
            ["Aston Villa", "West Ham"],
            ["3"],
        ),
        (
            "Whisk 200 g brown sugar with 3 tbsp olive oil and 1 tsp vanilla extract.",
            ["brown sugar", "olive oil"],
            ["tbsp", "tsp", "g brown"],
        ),
        (
            "No party is liable for delay due to force majeure. Any dispute goes to mediation "
            "pursuant to the rules hereof.",
            ["force majeure", "mediation"],
            ["pursuant", "hereof"],
        ),
        (
            "Closures capture variables.\nfunc Open(name string) (file *File, err Error)\n"
            "count := len(items)\nA closure keeps its variables alive.",
            ["variables"],
            ["name string", "err", "len"],
        ),
        (
            "Cette étude analyse la pollution des sols. Les métaux lourds modifient la flore, et "
            "les résultats obtenus suggèrent que les métaux lourds persistent.",
            ["métaux lourds"],
            ["modifient", "suggèrent", "persistent", "analyse"],
        ),
        (
            "Las redes neuronales muestran buenos resultados. Los sensores remotos detectan "
            "incendios forestales y las redes neuronales clasifican las imágenes.",
            ["redes neuronales", "incendios forestales"],
            ["muestran", "detectan", "clasifican"],
        ),
        (
            "Die erneuerbaren Energien verändern den Strommarkt. Viele Gemeinden bauen Windparks, "
            "weil erneuerbare Energien billiger werden.",
            ["Strommarkt", "Windparks"],
            ["verändern", "bauen", "billiger"],
        ),
        (
            "Hedges along the lane shelter small birds. The meadow must be governed by a trust.",
            ["Hedges", "small birds"],
            ["shelter", "governed"],
        ),
        (
            "We repaired the boiler last month. In the first half of next year we study case law.",
            ["boiler", "case law"],
            ["month", "half", "year"],
        ),
        ("Moderne Lohn- und Steuerpolitik für die Gemeinden", ["Steuerpolitik"], ["Lohn"]),
        (
            "《边城》是沈从文创作的小说。我在三篇文章里读到它，学生学会了欣赏。工具采用Rust编写。",
            ["沈从文", "Rust"],
            ["创作", "编写", "读到", "三篇", "学会"],
        ),
    ],
    ids=range(15),
)
def test_subjects_have_clean_edges(text, wanted, unwanted):
    found = keywords(text)
    assert set(wanted) <= set(found)
    assert not [keyword for keyword in found for scrap in unwanted if scrap in keyword]


@pytest.mark.parametrize(
    ("text", "term", "uses"),
    [
        ("玛丽·居里发现了镭。后人把玛丽·居里视为先驱，玛丽·居里两次获奖。", "玛丽·居里", 3),
        ("《活着的理由》是一部散文集。许多人读过《活着的理由》。", "活着的理由", 2),
        ("很多公司布局元宇宙。元宇宙的前景不明，元宇宙仍需时间。", "元宇宙", 3),
        ("Peat bogs store water. Peat bogs near the village shelter rare birds.", "Peat bogs", 2),
    ],
)
def test_a_term_is_whole_with_every_span(text, term, uses):
    result = extract(text)
    (found,) = [suggestion for suggestion in result[:2] if suggestion.keyword == term]
    assert [text[start:end] for start, end in found.spans] == [term] * uses
    assert not [s.keyword for s in result if s.keyword in term and s.keyword != term]


@pytest.mark.parametrize("term", ["量子纠缠", "碳中和", "供给侧改革", "需求侧管理", "边缘计算"])
def test_a_term_that_the_dictionary_lacks_is_found_alone(term):
    assert keywords(term) == [term]


@pytest.mark.parametrize(
    ("text", "term", "piece"),
    [
        ("钢厂公布了碳中和路线图。", "碳中和", "碳中"),
        ("银行看好区块链和云计算。", "区块链", "链和云"),
        ("学校开设了元宇宙课程。", "元宇宙", "宇宙课程"),
        ("两省试行水资源使用权拍卖。", "使用权", "权拍卖"),
        ("数字孪生技术用于港口，工厂也在建设数字孪生系统。", "数字孪生", "孪生系统"),
        ("各地加快培育新质生产力。", "新质生产力", "新质"),
        ("这篇文章谈的是湿地。", "湿地", "篇文章"),
    ],
)
def test_a_new_term_leaves_no_piece(text, term, piece):
    found = keywords(text)
    assert any(term in keyword for keyword in found)
    assert piece not in found


@pytest.mark.parametrize(
    ("text", "word"), [("仓库存有丙醇和甲苯。", "丙醇"), ("他付了五十元押金。", "押金")]
)
def test_a_conjunction_or_a_unit_joins_no_word(text, word):
    assert word in keywords(text, longest=1)


def test_a_foreign_word_does_not_outrank_the_term_that_it_opens():
    found = keywords("本章讲解网络攻击。第一小节讲解DNS劫持，第二小节讲解会话固定。")
    assert "DNS劫持" in found
    assert "DNS" not in found[: found.index("DNS劫持")]


def test_an_archive_shows_which_characters_make_a_word(tmp_path):
    text = "公司今年布局云游戏。"
    with Model.open(tmp_path / "model", create=True) as model:
        model.train(Document(f"第{n}期：云游戏的前景。", id=str(n)) for n in range(5))
        found = keywords(text, model=model, method="tfidf", longest=1)
    assert "云游戏" in found
    assert "云游戏" not in keywords(text, method="tfidf", longest=1)


def test_a_stock_word_can_still_be_the_subject():
    text = "记者需要核实消息。好的记者尊重事实，记者的安全也应受到保护。许多记者在战地工作。"
    assert "记者" in keywords(Document(text, title="记者的职责"), limit=5)


def test_a_heading_is_whole_and_keeps_its_words():
    text = (
        "Every seedling joins the contest for light. Tall trees win the contest, and light is "
        "scarce below them. The contest for light shapes the forest."
    )
    assert "contest for light" in keywords(Document(text, title="II: Contest for Light"), limit=2)
    assert "Docker" in keywords(Document("Docker runs containers.", title="Notes on Docker"))


def test_a_long_text_is_judged_by_what_runs_through_it():
    chance = random.Random(0)
    things = ["".join(chance.choices("bdgklmnr", k=2)).join("ao") + "ite" for _ in range(900)]
    opening = "Epigraphs\n\nThe insulated interpositions of providence amaze the philosopher.\n\n"
    body = "".join(
        f"We found the {thing} there. It was near a {'glacier' if at % 6 == 0 else thing[::-1]}. "
        for at, thing in enumerate(things)
    )
    found = keywords(opening + body, limit=3)
    assert found[0] == "glacier"
    assert "Epigraphs" not in found


def test_line_ends_do_not_change_what_is_a_heading():
    lines = [
        "Harbour dredging",
        "",
        "The port will deepen its channel.",
        "",
        "Silt",
        "",
        "It moves.",
    ]
    unix, windows = (extract(end.join(lines)) for end in ("\n", "\r\n"))
    assert [(s.keyword, s.score) for s in unix] == [(s.keyword, s.score) for s in windows]


def test_a_summary_is_not_about_summaries():
    text = "本章讲了路由和模板。小结之后是练习。\n\n上一节：模板小结\n下一节：小结"
    assert "小结" not in keywords(Document(text, title="3.5 小结"))
    tables = "A table has rows. Each table needs a caption. Style the table with care. " * 3
    assert "table" in keywords(Document(tables, title="Tables"), limit=3)
