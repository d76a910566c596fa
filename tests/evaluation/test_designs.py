from dataclasses import replace

import pytest

from keywright import Concept, Document, KeywrightError, Model, sample
from keywright.evaluation import EvaluationOptions, cross_validate, hold_out
from keywright.records import keyword_key
from keywright.suggesting import METHODS, Suggester

AUTO = EvaluationOptions(methods=["auto"])


def f1(model, documents, **options):
    results = model.suggest_many([Document(d.text, d.title) for d in documents], **options)
    scores = [
        2
        * len({keyword_key(s.keyword) for s in result} & set(map(keyword_key, document.keywords)))
        / (options["limit"] + len(document.keywords))
        for document, result in zip(documents, results, strict=True)
    ]
    return sum(scores) / len(scores)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("n", [1, 3, 5, 8, 15])
def test_figures_are_those_of_asking_the_model_for_n(model, split, evaluation, method, n):
    assert evaluation[method].at(n).f1 == pytest.approx(f1(model, split[1], method=method, limit=n))


def test_the_sweep_runs_from_probability_to_textrank(model, split, evaluation):
    first, _, middle, *_, last = evaluation.sweep
    assert first.by_length[4] == evaluation["probability"].at(5)
    assert last.by_length[4] == evaluation["textrank"].at(5)
    expected = f1(model, split[1], method="hybrid", share=middle.share, limit=7)
    assert middle.by_length[6].f1 == pytest.approx(expected)


def test_files_give_what_a_model_trained_on_them_gives(split, evaluation):
    assert hold_out(*split, AUTO)["auto"].at(5).f1 == pytest.approx(evaluation["auto"].at(5).f1)


def test_each_document_is_tested_once_unseen_and_without_its_labels(monkeypatch):
    fit, suggest, fitted, asked = Suggester.fit, Suggester.suggest, [], []

    def fitting(documents, *rest):
        fitted[:] = [document.text for document in documents]
        return fit(documents, *rest)

    def suggesting(self, documents, options):
        asked.extend(documents if options.limit == 10 else ())
        assert not {document.text for document in documents} & set(fitted)
        return suggest(self, documents, options)

    monkeypatch.setattr(Suggester, "fit", fitting)
    monkeypatch.setattr(Suggester, "suggest", suggesting)
    originals = [replace(document, rejected=["x"]) for document in sample.archive()[:12]]
    archive = [*originals, *(replace(d, id=f"copy of {d.id}") for d in originals)]
    evaluation = cross_validate([*archive, Document("No keywords yet.")], AUTO, folds=3)
    assert sorted(d.id for d in asked) == sorted(d.id for d in archive)
    assert not any(d.keywords or d.rejected or d.category or d.comments for d in asked)
    assert (evaluation.tested, evaluation.design.folds, evaluation.design.untagged) == (24, 3, 1)


def test_a_sample_tests_no_more_than_it_says(split):
    options = replace(AUTO, sample=7)
    assert cross_validate(split[0], options).tested == hold_out(*split, options).tested == 7


def test_test_documents_that_the_archive_holds_are_counted(model, split, evaluation):
    seen = replace(split[0][0], id="another", text=split[0][0].text.upper() + "\n")
    assert hold_out(model, [seen, *split[1]], AUTO).design.also_in_archive == 1
    assert evaluation.design.also_in_archive == 0


@pytest.mark.parametrize(
    ("text", "keyword", "kind"),
    [
        ("A new telescope shows the rings.", "Telescopes", "present"),
        ("The rings are made of ice.", "astronomy", "absent"),
        ("A comet has a tail.", "comet", "new"),
        ("這顆行星有光環。", "行星", "present"),
        ("这颗行星有光环。", "太阳系", "absent"),
    ],
)
def test_kinds_of_keyword(model, text, keyword, kind):
    assert hold_out(model, [Document(text, keywords=[keyword])], AUTO).keywords[kind] == 1


def test_a_models_renames_and_blocks_apply(split, tmp_path):
    test = [replace(split[1][0], keywords=["cybersecurity", "networks"])]
    with Model.open(tmp_path / "model", create=True) as model:
        model.train(split[0])
        model.rename("cybersecurity", "computer security")
        model.block("networks")
        evaluation = hold_out(model, test, AUTO)
    assert evaluation.keywords == {"present": 0, "absent": 1, "new": 0}
    assert evaluation["auto"].at(5).recall == 1


def test_documents_that_get_no_suggestions_score_nothing(model):
    evaluation = hold_out(model, [Document("the of and", keywords=["astronomy"])])
    assert {method.at(5).f1 for method in evaluation.methods} == {0}


def test_too_little_to_evaluate_is_refused(split):
    with pytest.raises(KeywrightError, match="at least two"):
        cross_validate(split[0][:1])
    with pytest.raises(KeywrightError, match="no test document has keywords"):
        hold_out(split[0], sample.new_documents())
    with pytest.raises(KeywrightError, match="archive has no keywords"):
        hold_out(sample.new_documents(), split[1])


def test_two_tables_that_both_count_from_one_are_both_in_the_archive(split):
    numbered = [replace(each, id=str(at % 6)) for at, each in enumerate(split[0][:12])]
    assert cross_validate(numbered + numbered[:2], AUTO, folds=2).design.archive == 12


def test_a_tested_keyword_is_known_by_its_uri(tmp_path):
    tested = Document("Green tea from Fujian.", keywords=["Tee"], uris={"Tee": "urn:x:tea"})
    with Model.open(tmp_path, create=True) as model:
        model.train(vocabulary=[Concept("tea", uri="urn:x:tea")])
        assert hold_out(model, [tested], AUTO).keywords == {"present": 1, "absent": 0, "new": 0}
