import pytest
import warfield as wf


def test_a_battle_carries_the_version_of_its_rules(root):
    for scenario in (
        wf.skirmish(wf.generate_map(20, 20), 2),
        wf.skirmish(wf.generate_map(20, 20), 2, rules_version=1),
        wf.load_scenario(root / "examples/board.toml", rules_version=1),
        wf.load_scenario(root / "examples/board.toml", settings={"rules.version": 1}),
    ):
        assert scenario.rules_version == wf.Battle(scenario).rules_version == 1
    assert wf.Battle.load(root / "tests/formats/1/battle.save").rules_version == 1


def test_an_unknown_version_is_refused(root):
    later = wf.LATEST_RULES_VERSION + 1
    board = root / "examples/board.toml"
    for make in (
        lambda: wf.skirmish(wf.generate_map(20, 20), 2, rules_version=later),
        lambda: wf.load_scenario(board, rules_version=later),
        lambda: wf.parse_scenario(board.read_text(), rules_version=later),
    ):
        with pytest.raises(ValueError, match=f"the version of the rules is {later}"):
            make()
