windowless_tests += {'xml': {'sources': files('xml.c'), 'needs': [xml]}}
