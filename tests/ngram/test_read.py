import hashlib
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from unittest.mock import Mock

import pytest

from helpers.errors import InputError
from helpers.ngram import download
from helpers.ngram import read as corpus
from helpers.ngram.wording import describe

FILES = {
    "vocab.txt": "<UNK>\n<s>\n</s>\nTHE\n,COMMA\n",
    "unigram.txt": "9000\n30\n30\n4500\n7\n",
    "bigram.txt": "2\t4\t30\n4\t1\t4400\n4\t5\t7\n",
}


@pytest.fixture
def folder(write):
    def save(prefix="", change=lambda text: text, **others):
        for name, text in FILES.items():
            path = write(change(others.get(name[:-4], text)), prefix + name)
        return path.parent

    return save


def contents(path):
    counts, _ = corpus.read(path)
    return counts.unigrams.to_dict(), counts.bigrams.grams.tolist(), counts.bigrams.counts.tolist()


CLEAN = (
    {"<UNK>": 9000, "<s>": 30, "</s>": 30, "THE": 4500, ",COMMA": 7},
    [[1, 3], [3, 0], [3, 4]],
    [30, 4400, 7],
)


@pytest.mark.parametrize(
    "change",
    [
        str.lower,
        lambda text: "\ufeff" + text.replace("\n", " \r\n\r\n"),
        lambda text: "Counts for homework 4\n" + text,
        lambda text: text.replace("\t", ";"),
        lambda text: text.replace("\t", ","),
        lambda text: text.replace("\t", "  ").replace("9000", "9,000").replace("4400", "4.4e+03"),
    ],
)
def test_count_files_as_people_save_them(folder, change):
    assert contents(folder("hw4_", change)) == CLEAN


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"unigram": "1\n2\n"}, "unigram.txt: it has 2 counts, but vocab.txt has 5"),
        ({"unigram": "9\n-3\n"}, "unigram.txt, line 2: expected one count"),
        ({"unigram": "9.000\n"}, "unigram.txt, line 1: .* decimal or a thousands"),
        ({"unigram": "1 9000\n"}, "unigram.txt, line 1: expected one count"),
        ({"bigram": "2 4 1\n0 4 1"}, "bigram.txt, line 2: an index is out of the range 1 to 5"),
        ({"bigram": "2 6 1"}, "line 1: an index is out"),
        ({"bigram": "2 4 1\n2 4 1"}, "line 2: this pair is listed twice"),
        ({"bigram": "2 4 20\n2 1 20"}, "line 1: the pairs that start with this token outnumber"),
        ({"bigram": "2 4 31"}, "line 1: the pair occurs more often"),
        ({"bigram": "n/a\t4\t1\n2 4 1"}, "line 1: 'n/a' is not a number"),
        ({"bigram": "2 4 1\n4 1\n4 5 1"}, "line 2: expected two indices and a count"),
        ({"bigram": "2 4 1\n4 1 2.5"}, "line 2: expected two indices and a count"),
        ({"bigram": "first second count"}, "no line holds two indices"),
        ({"vocab": "<UNK>\nA\na"}, "vocab.txt, line 3: this token is listed twice"),
        ({"vocab": "<UNK>\nA"}, "no line holds the token <s>"),
    ],
)
def test_bad_count_files(folder, files, message):
    with pytest.raises(InputError, match=message):
        corpus.read(folder(**files))


def test_paths_that_would_be_misread(folder, write, monkeypatch):
    with pytest.raises(InputError, match="set corpus to their folder"):
        corpus.read(folder() / "vocab.txt")
    with pytest.raises(InputError, match="found hw4_vocab.txt, vocab.txt"):
        corpus.read(folder("hw4_"))
    with pytest.raises(InputError, match="no file or folder 'brown'"):
        corpus.read("brown")
    monkeypatch.setattr(corpus, "MAX_TEXT_MB", 0)
    with pytest.raises(InputError, match="larger than the limit"):
        corpus.read(write("Some text.", "text.txt"))


def test_a_long_text_is_cut_only_between_words(write):
    counts, _ = corpus.read(write("Seventeen elephants wandered. " * 30000, "text.txt"))
    assert set(counts.unigrams.drop("<UNK>")) == {30000}


@pytest.mark.parametrize(
    ("text", "sentences", "ending"),
    [
        ("we won\nthey lost\nit rained", 3, "and sentences at a line break."),
        ("We\nwon. They\nlost.", 2, "at a full stop or the like or at an empty line."),
        ("他来了。她走了。", 2, "each character is a token."),
    ],
)
def test_the_page_says_how_a_text_was_cut(write, text, sentences, ending):
    counts, source = corpus.read(write(text, "text.txt"))
    said = describe(counts, source)
    assert f"in {sentences} sentences" in said and said.endswith(ending)


def test_each_count_file_is_opened_once(folder, monkeypatch):
    monkeypatch.setattr(corpus.files, "opened", spy := Mock(wraps=corpus.files.opened))
    corpus.read(folder())
    assert sorted(call.args[0].name for call in spy.call_args_list) == sorted(FILES)


def test_skipped_lines_are_named(folder):
    _, source = corpus.read(folder(unigram="Our counts\n" + FILES["unigram.txt"]))
    assert source.notes == ["We skip line 1: no data in unigram.txt."]


@pytest.mark.parametrize("text", ["", " \n\n", "<s> </s>"])
def test_a_text_without_tokens_is_refused(write, text):
    with pytest.raises(InputError, match="the file is empty"):
        corpus.read(write(text, "text.txt"))


def test_the_count_files_of_a_text_give_the_same_counts(write):
    text = write('"Oh, no; 1,250.5 of #3," said Dr. Weiß. मेरा घर। 猫。', "story.md")
    for name, lines in corpus.count_files(corpus.read(text)[0]).items():
        write(lines, name)
    assert contents(text.parent) == contents(text)


@pytest.fixture
def server(tmp_path, monkeypatch):
    """A loopback stand-in for the course's files. Set its `fault` to make it misbehave."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            body = FILES[self.path[1:]].encode()
            self.server.requests += 1
            self.send_response(200)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(
                {None: body, "wrong": body[::-1], "dropped": body[:5]}[self.server.fault]
            )

    with HTTPServer(("127.0.0.1", 0), Handler) as http:
        http.fault, http.requests = None, 0
        hashes = {name: hashlib.sha256(text.encode()).hexdigest() for name, text in FILES.items()}
        monkeypatch.setattr(download, "WSJ_URL", f"http://127.0.0.1:{http.server_port}/")
        monkeypatch.setattr(download, "WSJ_SHA256", hashes)
        monkeypatch.setenv("ML_REPORT_CACHE", str(tmp_path / "cache"))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=http.serve_forever, args=[0.01]).start()
        yield http
        http.shutdown()


def test_the_download_happens_once(server):
    assert contents("wsj") == contents("WSJ") == CLEAN
    assert server.requests == 3


@pytest.mark.parametrize(("fault", "cause"), [("wrong", "checksum"), ("dropped", "")])
def test_a_failed_download_says_what_to_do_and_is_not_kept(server, fault, cause):
    server.fault = fault
    with pytest.raises(InputError, match=f"{cause}.*Save vocab.txt, unigram.txt, bigram.txt from"):
        corpus.read("wsj")
    server.fault = None
    assert contents("wsj") == CLEAN
