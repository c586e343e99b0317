"""A loopback server that answers with the OpenML replies recorded in scikit-learn's tests."""

import gzip
import hashlib
import json
import threading
from collections import defaultdict
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import sklearn.datasets

RECORDED = Path(sklearn.datasets.__file__).parent / "tests" / "data" / "openml"
# scikit-learn's names for its addresses, and the part of a dataset that each one serves.
ADDRESSES = {"_DATA_INFO": "about", "_DATA_FEATURES": "features", "_DATA_QUALITIES": "qualities"}
# Version 1.6 puts its host before every address, and asks for the file by a number of its own.
ADDRESSES["_DATA_FILE"] = "arff"
NO_HOST = {"_OPENML_PREFIX": ""}
FILES = {
    "about": "api-v1-jd-{}.json.gz",
    "features": "api-v1-jdf-{}.json.gz",
    "qualities": "api-v1-jdq-{}.json.gz",
    "arff": "data-v1-dl-*.arff.gz",
}


def recorded(number, part):
    files = list((RECORDED / f"id_{number}").glob(FILES[part].format(number)))
    return gzip.decompress(files[0].read_bytes()) if files else None


class OpenmlStandIn(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.scheme, self.compresses = "http", True
        self.requests, self.finished = [], threading.Event()
        self.faults = defaultdict(list)  # to play before the true reply, by part
        self.replaced, self.about = {}, {}  # other bodies by part, and changes to the description

    def address(self, part):
        return f"{self.scheme}://127.0.0.1:{self.server_port}/{part}/{{}}"

    def addresses(self):
        return NO_HOST | {name: self.address(part) for name, part in ADDRESSES.items()}

    def body(self, number, part):
        body = self.replaced.get(part) or recorded(number, part)
        if part != "about" or body is None:
            return body
        about = json.loads(body)["data_set_description"]
        about["url"], about["file_id"] = self.address("arff").format(number), number
        if "arff" in self.replaced:
            about["md5_checksum"] = hashlib.md5(self.replaced["arff"]).hexdigest()
        return json.dumps({"data_set_description": about | self.about}).encode()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server, (_, part, number) = self.server, self.path.split("/")
        server.requests.append(part)
        fault = server.faults[part].pop(0) if server.faults[part] else None
        if fault == "stall":
            server.finished.wait(5)
        if fault in ("stall", "hang up"):
            return
        body = server.body(number, part)
        if fault == "502" or body is None:
            self.send_error(502 if fault else 412)  # 412 is OpenML's "not found"
            return
        body = {"html": b"<html>Sign in</html>", "list": b"[]"}.get(fault, body)
        self.send_response(200)
        if server.compresses and fault != "cut uncompressed":
            body = gzip.compress(body)
            self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        is_cut = fault in ("cut", "cut uncompressed", "stall midway")
        self.wfile.write(body[: len(body) // 2] if is_cut else body)
        if fault == "stall midway":
            server.finished.wait(5)

    def log_message(self, *args):
        pass
