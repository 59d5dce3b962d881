widget_tests += {'charter-panels': {'sources': files('test-charter-panels.c') + widget_driving, 'needs': [charter_tool]}}
