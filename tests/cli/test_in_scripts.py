"""What a script sees: the status, and the files, when pipes close and disks fill."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import dunlab
from dunlab.cli import main
from tests.support.server import ROOT

posix = pytest.mark.skipif(sys.platform == "win32", reason="It needs POSIX limits and signals.")
either_buffering = pytest.mark.parametrize("unbuffered", ["", "1"])


@pytest.fixture
def run(capfd, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *arguments: (main(list(arguments)), *capfd.readouterr())


@pytest.fixture
def script(tmp_path):
    def start(command, unbuffered="", first="", stdout=subprocess.PIPE, **variables):
        code = f"{first}\nfrom dunlab.cli import main\nraise SystemExit(main())"
        variables |= {"PYTHONUNBUFFERED": unbuffered, "PYTHONPATH": str(ROOT)}
        return subprocess.run(
            [sys.executable, "-c", code, *command.split()],
            cwd=tmp_path,
            env=os.environ | variables,
            stdout=stdout,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        )

    return start


@pytest.fixture
def deserted_pipe():
    reading, writing = os.pipe()
    os.close(reading)
    yield writing
    os.close(writing)


def files_of_at_most(size):
    return f"import resource; resource.setrlimit(resource.RLIMIT_FSIZE, ({size}, {size}))"


@either_buffering
def test_a_reader_that_left_changes_neither_status_nor_files(
    script, deserted_pipe, tmp_path, unbuffered
):
    survey = "survey cave --rule route_length>=1000 --min-pass 0.95 --seeds 0..9"
    missed = script(survey, unbuffered, stdout=deserted_pipe)
    assert (missed.returncode, missed.stderr.count("\n")) == (1, 1)
    made = script("generate cave --seeds 1..50 -o many/", unbuffered, stdout=deserted_pipe)
    assert (made.returncode, made.stderr, len(list(tmp_path.glob("many/*")))) == (0, "", 50)


def test_help_to_a_reader_that_left_is_no_missed_rate(script, deserted_pipe):
    assert script("survey --help", stdout=deserted_pipe).returncode == 0


@posix
@either_buffering
def test_output_that_fits_only_in_part_is_a_failure(script, tmp_path, unbuffered):
    with (tmp_path / "out").open("wb") as file:
        done = script("generate cave", unbuffered, files_of_at_most(100), stdout=file)
    assert done.returncode == 2
    assert done.stderr == "dunlab: Cannot write the output: File too large.\n"


@posix
def test_a_failed_write_keeps_the_old_file(script, tmp_path):
    [old] = dunlab.export(dunlab.generate("cave"), "recipe", rules="route_length > 5").values()
    (tmp_path / "r.toml").write_bytes(old)
    done = script("tune r.toml --budget 200 --output r.toml", first=files_of_at_most(0))
    assert done.returncode == 2 and "Cannot write r.toml" in done.stderr
    assert {file.name: file.read_bytes() for file in tmp_path.iterdir()} == {"r.toml": old}


def test_any_seed_can_be_printed_whatever_the_encoding(script):
    done = script("survey cave --seeds 1,洞", PYTHONIOENCODING="cp1252")
    assert (done.returncode, done.stderr) == (0, "") and "洞" in done.stdout


@posix
@pytest.mark.parametrize("library", ["numba", "pandas"])
def test_ctrl_c_while_a_library_loads_is_quiet(script, library):
    interrupt = f"""
import signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)
def interrupt(event, details):
    if event == "import" and details[0] == "{library}":
        signal.raise_signal({signal.SIGINT.value})
sys.addaudithook(interrupt)
"""
    done = script("survey cave", first=interrupt)
    assert (done.returncode, done.stdout, done.stderr) == (130, "", "")


@pytest.mark.parametrize(
    ("error", "status", "said"), [(MemoryError, 2, "not enough memory"), (KeyError, 3, "Traceback")]
)
def test_no_error_gives_status_1(run, monkeypatch, error, status, said):
    def fail(*_):
        raise error

    monkeypatch.setattr("dunlab.analysis.surveys.run_survey", fail)
    found, _, err = run("survey", "cave")
    assert found == status and said in err


def test_a_list_too_long_to_hold_is_refused(run):
    status, _, err = run("survey", "cave", "--seeds", "1..500000000,goblin")
    assert status == 2 and "the most here is 10,000,000" in err


COMMANDS = {
    "generate": "generate cave --format json",
    "open": "open generator=cave --format json",
    "measure": "measure map.txt --format json",
    "survey": "survey cave --seeds 1..5 --format json",
    "hunt": "hunt cave --seeds 1..5 --rule loops>=0 --format json",
    "paired": "paired cave --seeds 1..5 --change loops=1 --format json",
    "sweep": "sweep cave --seeds 1..5 --over loops=1,2 --format json",
    "tune": "tune cave --rule loops>=0 --budget 200",
}


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_spells_its_output_alike(run, monkeypatch, tmp_path, command):
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setenv("USERPROFILE", str(tmp_path / "home"))
    Path("map.txt").write_text("#####\n#<.>#\n#####\n")
    words = COMMANDS[command].split()
    status, printed, _ = run(*words, "-o", "-")
    assert status == 0 and run(*words, "--output", "~/new/a.json")[0] == 0
    assert Path("home/new/a.json").read_text() == printed != ""

    monkeypatch.setattr("dunlab.analysis.engine.Engine.chunks", None)  # No work may start.
    status, printed, err = run(*words, "-o", "map.txt/a.json")
    assert (status, printed) == (2, "")
    assert "a.json" in err and "map.txt is not a folder" in err


def test_a_files_name_chooses_the_format(run):
    assert run("survey", "cave", "--seeds", "1..3", "-o", "a.csv") == (0, "", "")
    assert Path("a.csv").read_text() == run("survey", "cave", "--seeds", "1..3", "--format=csv")[1]


@posix
def test_a_file_keeps_its_permissions_and_its_links(run):
    Path("real.txt").touch(0o640)
    Path("link.txt").symlink_to("real.txt")
    assert run("generate", "cave", "-o", "link.txt")[0] == 0
    assert Path("link.txt").is_symlink() and Path("real.txt").stat().st_mode & 0o777 == 0o640
    assert Path("real.txt").read_text() == run("generate", "cave")[1]


@pytest.mark.parametrize(
    ("flags", "seeds"),
    [("--seed 5", [5]), ("--seeds -5..-4", [-5, -4]), ("--seed a,b", ["a,b"])],
)
@pytest.mark.parametrize("source", ["cave", "generator=cave"])
def test_the_seeds_asked_for_are_the_ones_looked_at(run, source, flags, seeds):
    found = run("hunt", source, *flags.split(), "--rule", "loops>=0", "--format", "json")[1]
    assert [row["seed"] for row in json.loads(found)] == seeds


def test_a_seed_that_is_passed_over_gets_a_warning(run):
    status, _, err = run("survey", "cave", "--seed", "5", "--seeds", "1..2")
    assert status == 0 and "--seed is passed over" in err


def test_a_seed_from_a_row_of_our_own_table_is_taken():
    seed = dunlab.hunt("cave", "route_length > 5", seeds=range(3, 50)).iloc[0]["seed"]
    assert dunlab.generate("cave", seed=seed) == dunlab.generate("cave", seed=int(seed))
    with pytest.raises(dunlab.DunlabError, match="lost digits"):
        dunlab.generate("cave", seed=float(2**60 + 1))


def test_export_writes_no_rule_that_cannot_be_read():
    with pytest.raises(dunlab.DunlabError, match="nonsense"):
        dunlab.export(dunlab.generate("cave"), "recipe", rules="nonsense")


def test_printing_a_level_does_not_wait_for_pandas_or_matplotlib():
    script = "import sys, dunlab.cli; dunlab.cli.main(['generate', 'arena']); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True).split()
    assert "dunlab.cli.generate" in loaded and not {"pandas", "matplotlib"} & set(loaded)
