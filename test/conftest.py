import functools
import http.server
import itertools
import os
import random
import shutil
import tempfile
import threading
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.chrome.service import Service

import generated
import samples
import zombie_files as zombie
from adventure_files import Writer
from sample_game import sample_game

pytest.register_assert_rewrite("support")

from modding import Mod  # noqa: E402
from support import PROJECT, Mount, is_mounted, run  # noqa: E402


@pytest.fixture(scope="session", autouse=True)
def own_surroundings(tmp_path_factory):
    """No test sees the caller's settings, and no program that it runs writes to the caller's home."""
    home = tmp_path_factory.mktemp("home")
    for name in [name for name in os.environ if name.startswith(("XDG_", "SUDO_", "PKEXEC_", "LC_"))]:
        del os.environ[name]
    os.environ.update(HOME=str(home), XDG_RUNTIME_DIR=str(home), LC_ALL="C.UTF-8",
                      LIBMOUNT_UTAB=str(home / "utab"))
    # Without it, mktime reloads the zone at each call, under a lock that ThreadSanitizer cannot see.
    os.environ["TZ"] = "UTC"
    os.umask(0o022)


@pytest.fixture
def scratch():
    """Unlike tmp_path, other users can reach it."""
    path = Path(tempfile.mkdtemp(prefix="retroarc-")).resolve()
    path.chmod(0o755)
    yield path
    for line in reversed(Path("/proc/self/mounts").read_text(errors="replace").splitlines()):
        point = line.split()[1].replace(r"\040", " ")
        if point.startswith(f"{path}/") and is_mounted(point):
            run("fusermount3", "-uz", point, status=None)
    shutil.rmtree(path, ignore_errors=True)


@pytest.fixture
def write(scratch):
    def write(data, name="input"):
        (scratch / name).parent.mkdir(parents=True, exist_ok=True)
        (scratch / name).write_bytes(data)
        return scratch / name
    return write


@pytest.fixture
def mount(scratch, write):
    """Mounts a path, or bytes."""
    mounts, numbers = [], itertools.count()

    def mount(source, *options, **more):
        number = next(numbers)
        if isinstance(source, bytes):
            source = write(source, f"inputs{number}/input")
        mounts.append(Mount(source, scratch / f"mount{number}", options, **more))
        return mounts[-1]
    yield mount
    for each in reversed(mounts):
        each.finish()


@pytest.fixture
def rng():
    return random.Random(7)


@pytest.fixture
def mod(sample_dta):
    return Mod(sample_dta)


@pytest.fixture
def sample_sb0(write):
    return write(samples.sample_sb0(), "GFX.SB0")


@pytest.fixture
def sample_dta(write):
    return write(Writer(sample_game()).build(), "YODESK.DTA")


@pytest.fixture(scope="session")
def medium_dta():
    return Writer(generated.game(random.Random(1), tiles=600, zones=150, characters=6)).build()


@pytest.fixture(scope="session")
def gfx_entries():
    return generated.gfx_entries(random.Random(2))


@pytest.fixture(scope="session")
def gfx(gfx_entries):
    return zombie.sb0(gfx_entries)


@pytest.fixture(scope="session")
def corpus():
    if not os.environ.get("RETROARC_CORPUS"):
        pytest.skip("RETROARC_CORPUS does not name a folder of real files")
    return Path(os.environ["RETROARC_CORPUS"]).resolve()


@pytest.fixture(scope="session")
def faulty_system(tmp_path_factory):
    """The environment for a program that is to meet an old kernel or a failing disk."""
    library = tmp_path_factory.mktemp("preload") / "faulty_system.so"
    run("cc", "-std=c23", "-D_GNU_SOURCE", "-shared", "-fPIC", "-o", library,
        PROJECT / "test/faulty_system.c")
    return {"LD_PRELOAD": str(library)}


@pytest.fixture(scope="session")
def chromium(own_surroundings):
    if not shutil.which("chromium") or not shutil.which("chromedriver"):
        pytest.skip("needs chromium and chromedriver on PATH")
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    for flag in """headless disable-quic no-first-run disable-background-networking disable-component-update
                   disable-sync use-angle=swiftshader enable-unsafe-swiftshader window-size=1000,700""".split(
    ):
        options.add_argument(f"--{flag}")
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    with webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options) as driver:
        yield driver


@pytest.fixture
def page(chromium, mount, server):
    """The browser, whose console must stay empty. It leaves its page before any mount or server ends."""
    yield chromium
    messages = [entry for entry in chromium.get_log("browser") if "GL Driver Message" not in entry["message"]]
    chromium.get("about:blank")
    assert messages == []


@pytest.fixture
def server(scratch):
    """The address at which the scratch folder is served."""
    class Quiet(http.server.SimpleHTTPRequestHandler):
        def log_message(self, *_):
            pass

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Quiet,
                                                                             directory=scratch)) as served:
        threading.Thread(target=served.serve_forever, args=(0.01,)).start()
        yield f"http://127.0.0.1:{served.server_port}"
        served.shutdown()


@pytest.fixture
def freeware(corpus):
    """Halloween Harry's download."""
    paths = list(corpus.glob("alien-carnage*.zip"))
    if not paths:
        pytest.skip("the corpus has no alien-carnage.zip")
    return paths[0]
