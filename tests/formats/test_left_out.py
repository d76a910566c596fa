from keywright import ReadReport, read


def test_unused_columns_are_named_and_the_header_is_shown(save):
    report = ReadReport()
    path = save("a.csv", "title,Story,blank\nTea,A long story,\n")
    assert [document.title for document in read(path, report=report)] == ["Tea"]
    [entry] = report.left_out
    assert (entry.kind, entry.count, entry.named) == ("column", 1, [f"'Story' in {path}"])
    [header] = report.headers
    understood = [(column.name, column.part, column.example) for column in header.columns]
    assert understood == [
        ("title", "title", "Tea"),
        ("Story", "", "A long story"),
        ("blank", "", ""),
    ]


def test_with_no_report_what_is_left_out_is_logged(save, caplog):
    files = {"a.txt": "Tea"} | {f"{number}.png": "x" for number in range(12)}
    assert len(list(read(save("site.zip", files)))) == 1
    [message] = caplog.messages
    assert message.startswith("12 files left out as not in a known format: ")
    assert message.endswith("site.zip/9.png; ….")
