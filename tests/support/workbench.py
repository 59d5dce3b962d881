"""A test case that runs in an empty folder, with gesso-cli at hand."""
import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

from PIL import Image

PROGRAMS = Path(os.environ["GESSO_PROGRAMS"]).resolve()

HEAD = """float4x4 Wvp : WorldViewProjection;
struct V { float4 pos : SV_Position; float2 uv : TEXCOORD0; };
V VS(float3 p : POSITION, float2 uv : TEXCOORD0) { V o; o.pos = mul(float4(p, 1), Wvp); o.uv = uv; return o; }
"""
PASS = "pass { SetVertexShader(CompileShader(vs_4_0, VS())); SetPixelShader(CompileShader(ps_4_0, PS())); }"


def effect(declarations, body):
    """Its declarations begin on line 4."""
    return f"{HEAD}{declarations}\nfloat4 PS(V v) : SV_Target {{ {body} }}\ntechnique10 Main {{ {PASS} }}\n"


def write(name, content):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return name


class Workbench(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory(prefix="gesso-test-", ignore_cleanup_errors=True)
        self.addCleanup(folder.cleanup)
        self.addCleanup(os.chdir, "/")
        os.chdir(folder.name)
        for kind in ("CACHE", "CONFIG", "STATE", "DATA"):
            os.environ[f"XDG_{kind}_HOME"] = f"{folder.name}/.{kind.lower()}"

    def cli(self, *arguments, status=0):
        done = subprocess.run([PROGRAMS / "gesso-cli", *map(str, arguments)], capture_output=True, text=True)
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def ask(self, *arguments, status=0):
        return json.loads(self.cli(*arguments, "--json", status=status).stdout)

    def refused(self, *arguments, saying, status=1):
        self.assertIn(saying, self.cli(*arguments, status=status).stderr)

    def render(self, *arguments):
        self.cli("render", *arguments, "-o", "rendered.png")
        with Image.open("rendered.png") as picture:
            return picture.convert("RGBA")

    def flat_colour(self, *arguments):
        return self.render(*arguments, "--mesh", "quad", "--raw", "--size", "4x4").getpixel((2, 2))[:3]

    def assert_near(self, got, wanted, tolerance=1):
        self.assertTrue(all(abs(a - b) <= tolerance for a, b in zip(got, wanted)), f"{got}, wanted {wanted}")
