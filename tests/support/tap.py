"""Runs the unittest cases of one file and reports them as TAP: tap.py FILE [NAME]..."""
import importlib.util
import sys
import traceback
import unittest
from pathlib import Path

sys.dont_write_bytecode = True


class TapResult(unittest.TestResult):
    count = 0

    def report(self, word, test, note=""):
        self.count += 1
        print(f"{word} {self.count} {test.id()}{note}", flush=True)

    def addSuccess(self, test):
        self.report("ok", test)

    def addSkip(self, test, reason):
        self.report("ok", test, f" # SKIP {reason}")

    def addError(self, test, error):
        super().addError(test, error)
        self.report("not ok", test)
        traceback.print_exception(*error)

    addFailure = addError

    def addSubTest(self, test, subtest, error):
        if error:
            self.addError(subtest, error)


def main():
    path = Path(sys.argv[1]).resolve()
    sys.path.insert(0, str(path.parent))
    spec = importlib.util.spec_from_file_location(path.stem, path)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    loader = unittest.TestLoader()
    loader.testNamePatterns = [f"*{name}*" for name in sys.argv[2:]] or None
    result = TapResult()
    loader.loadTestsFromModule(module).run(result)
    print(f"1..{result.count}")
    return 0 if result.wasSuccessful() else 1


if __name__ == "__main__":
    sys.exit(main())
