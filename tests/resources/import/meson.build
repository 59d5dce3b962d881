windowless_tests += {'models': {'sources': files('test-models.c') + mesh_measure, 'needs': [importer]}}
