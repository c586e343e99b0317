import json
import shutil
import socket
import ssl
import subprocess
import tempfile

import numpy as np
import pytest
from sklearn.datasets import _openml, fetch_openml

from tests.data.sources.openml_stand_in import recorded
from tests.pipeline.project import ROOT, Project
from twinplane.data.sources import openml_client
from twinplane.data.sources.loading import load_dataset, source_of
from twinplane.errors import UserError

CHESS, IRIS, ZOO, AUSTRALIAN, CPU = 3, 61, 62, 292, 561
EMOTIONS, TITANIC, PENGUINS = 40589, 40945, 42585


def load(number, **options):
    return load_dataset({"name": "mine", "openml": number, **options})


@pytest.mark.parametrize("compresses", [True, False])
def test_a_table_has_the_values_that_scikit_learn_reads(openml, compresses, tmp_path):
    openml.compresses = compresses
    table = load(PENGUINS)
    assert openml.requests == ["about", "features", "qualities", "arff"]
    theirs = fetch_openml(data_id=PENGUINS, data_home=tmp_path).frame
    ours = table.features.assign(species=table.label_names)[theirs.columns]
    assert sorted(map(str, ours.to_numpy().tolist())) == sorted(
        map(str, theirs.to_numpy().tolist())
    )
    assert list(table.features.select_dtypes("category")) == ["island", "sex"]
    assert table.warnings == []


def test_rows_are_in_one_order_however_they_are_served(openml):
    checksum = load(CHESS).checksum()
    head, marker, rows = recorded(CHESS, "arff").partition(b"@data\n")
    openml.replaced["arff"] = head + marker + b"\n".join(rows.splitlines()[::-1])
    assert rows and load(CHESS).checksum() == checksum


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (b"@DATA", b"  @DATA"),
        (b"% 1. Title", b"% 1. T\xeftle"),
        (b"Iris-setosa", b"'Iris, setosa'"),
    ],
    ids=["indented", "Latin-1", "single quotes"],
)
def test_a_file_that_scikit_learns_parser_trips_over_is_read_and_so_is_the_next(openml, old, new):
    assert old in recorded(IRIS, "arff")
    openml.replaced["arff"] = recorded(IRIS, "arff").replace(old, new)
    assert load(IRIS).features.shape == (150, 4)
    assert openml.requests.count("arff") == 1
    del openml.replaced["arff"]
    assert len(load(TITANIC).labels) == 1309


def test_credit_and_citation(openml):
    table = load(IRIS)
    assert (table.source, table.credit) == (
        "OpenML dataset 61",
        "iris, version 1, by R.A. Fisher; OpenML",
    )
    assert table.bibtex.startswith("@misc{openml61,\n  author = {R.A. Fisher},\n")
    assert "year = {2014}" in table.bibtex and "/d/61}" in table.bibtex
    assert "Allison Marie Horst and Alison Presmanes Hill and" in load(PENGUINS).bibtex
    openml.about = {"creator": "A. One, B. Two, C. Three", "name": "R&D_set"}
    table = load(IRIS)
    assert "C. Three" in table.credit and "author" not in table.bibtex
    assert r"R\&D\_set" in table.bibtex


def test_ignored_columns_are_no_features_but_can_be_named(openml):
    table = load(ZOO)
    assert table.features.shape == (101, 16)
    assert "Left out (listed as an identifier, or to be ignored): animal." in table.notices
    assert len(set(load(ZOO, groups="animal").groups)) == 100  # the frog is there twice


def test_a_row_identifier_is_no_feature(openml):
    features = json.loads(recorded(IRIS, "features"))
    features["data_features"]["feature"][0]["is_row_identifier"] = "true"
    openml.replaced["features"] = json.dumps(features).encode()
    assert "sepallength" not in load(IRIS).features
    assert "sepallength" in load(IRIS, keep="sepallength").features


def test_the_options_of_a_table_apply(openml):
    table = load(TITANIC, target="pclass", positive=1, drop=["boat", "body"], categorical="sibsp")
    assert table.labels.sum() == 323
    assert {"boat", "name", "survived"}.isdisjoint(table.features)
    assert table.features["sibsp"].dtype == "category"


def test_rows_with_no_class_are_left_out(openml):
    assert len(load(PENGUINS, target="sex").labels) == 333


def test_a_sparse_file_of_a_deactivated_version(openml, tmp_path):
    table = load(AUSTRALIAN)
    assert "lists this version as deactivated" in table.warnings[-1]
    with pytest.warns(UserWarning, match="inactive"):
        theirs = fetch_openml(data_id=AUSTRALIAN, data_home=tmp_path)
    rows = np.column_stack([theirs.data.toarray(), theirs.target.astype(float)])
    ours = np.column_stack([table.features, table.label_names.astype(float)])
    assert ours.tolist() == sorted(rows.tolist())


def test_a_sparse_file_with_text_is_refused_at_once(openml):
    openml.replaced["features"] = recorded(AUSTRALIAN, "features").replace(b"numeric", b"string")
    with pytest.raises(UserError, match=r"no sparse file with text.*give that `path`"):
        load(AUSTRALIAN)
    assert openml.requests == ["about", "features"]


def test_openmls_own_warning_is_passed_on(openml):
    assert load(CHESS).warnings == ["OpenML notes this warning: Deep Blue is in the house."]


def test_several_targets_need_a_choice_and_the_others_are_no_features(openml):
    with pytest.raises(UserError, match=r"6 targets: amazed.suprised, .*Name one of them"):
        load(EMOTIONS)
    assert load(EMOTIONS, target="relaxing.calm").features.shape[1] == 72


@pytest.mark.parametrize("listed", [None, "gone"])
def test_no_default_target(openml, listed):
    openml.about = {"default_target_attribute": listed}
    with pytest.raises(UserError, match="OpenML dataset 61: name the column of classes"):
        load(IRIS)
    assert load(IRIS, target="class").features.shape == (150, 4)


def test_a_regression_target_is_refused(openml):
    with pytest.raises(UserError, match=r"OpenML dataset 561.*continuous"):
        load(CPU)


def test_an_unknown_number_is_not_retried(openml):
    with pytest.raises(UserError, match=r"no such dataset.*Check the number in `openml`"):
        load(999)
    assert openml.requests == ["about"]


@pytest.mark.parametrize(
    ("part", "fault", "message"),
    [
        ("about", "stall", "sent nothing for 0.5 seconds"),
        ("arff", "stall midway", "sent nothing for 0.5 seconds"),
        ("about", "502", "HTTP 502"),
        ("qualities", "502", "HTTP 502"),
        ("arff", "502", "HTTP 502"),
        ("about", "hang up", "the connection failed"),
        ("about", "html", "not JSON"),
        ("features", "html", "not JSON"),
        ("about", "list", "not what scikit-learn expects"),
        ("features", "cut", "cut short"),
        ("arff", "cut", "cut short"),
        ("arff", "cut uncompressed", "does not match its checksum"),
        ("arff", "html", "does not match its checksum"),
    ],
)
def test_a_fault_is_named_after_three_attempts(part, fault, message, openml, monkeypatch):
    if fault.startswith("stall"):
        monkeypatch.setattr(openml_client, "TIMEOUT_SECONDS", 0.5)
    openml.faults[part] = [fault] * 30
    with pytest.raises(UserError, match=f"dataset 3: .*{message}.*3 attempts.*give that `path`"):
        load(CHESS)
    assert openml.requests.count(part) == 3
    assert socket.getdefaulttimeout() is None


def test_passing_faults_are_survived_and_leave_no_litter(openml, monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("SCIKIT_LEARN_DATA", raising=False)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    openml.faults |= {"about": ["html"], "arff": ["cut"]}
    assert len(load(IRIS).labels) == 150
    assert list(tmp_path.iterdir()) == []


@pytest.mark.skipif(not shutil.which("openssl"), reason="making a certificate needs openssl")
def test_the_advice_on_certificates_works(openml, monkeypatch, tmp_path):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    command = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test"
    command += " -addext subjectAltName=IP:127.0.0.1"
    files = ["-keyout", key, "-out", certificate]
    subprocess.run([*command.split(), *files], check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)

    def accept_securely():
        connection, client = openml.socket.accept()
        return context.wrap_socket(connection, server_side=True), client

    openml.get_request, openml.scheme = accept_securely, "https"
    for name, address in openml.addresses().items():
        monkeypatch.setattr(_openml, name, address)
    with pytest.raises(UserError, match="Set SSL_CERT_FILE"):
        load(IRIS)
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    monkeypatch.setattr("urllib.request._opener", None)  # as in the next run's process
    assert len(load(IRIS).labels) == 150


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ({"openml": "iris"}, "`openml` is the number .* such as 61"),
        ({"openml": 0}, "`openml` is the number"),
        ({"openml": 3, "uci": 3}, "both `uci` and `openml`"),
        ({"openml": 3, "test_path": "a.csv"}, "applies to a `path`, not to `openml`"),
    ],
)
def test_entries_refused_at_planning(spec, message):
    with pytest.raises(UserError, match=message):
        source_of({"name": "mine"} | spec)


def test_a_study_downloads_once_and_cites_its_dataset(openml, tmp_path):
    # Each process of the pipeline runs this at its start, and so knows no other server.
    (tmp_path / "sitecustomize.py").write_text(
        f"from sklearn.datasets import _openml\nvars(_openml).update({openml.addresses()!r})\n"
    )
    environment = {"PYTHONPATH": f"{ROOT / 'src'}:{tmp_path}"}
    environment["https_proxy"] = f"http://127.0.0.1:{openml.server_port}"  # nor could it reach one
    project = Project(tmp_path / "project", environment=environment, is_cold=True)
    project.configure(datasets=[{"name": "kr", "openml": CHESS}], repeats=1).run(report=True)
    (row,) = project.scores()
    assert (row["dataset"], row["status"]) == ("kr", "ok")
    assert float(row["accuracy"]) == pytest.approx(1669 / 3196, abs=0.001)  # the majority
    assert "@misc{openml3," in (project.folder / "results/tiny/references.bib").read_text()
    assert project.jobs() == {}
    assert openml.requests.count("arff") == 1
