widget_driving = files('driving.c', 'table-sheet.c')

windowless_tests += {
  'typed-numbers': {'sources': files('test-typed-numbers.c'), 'needs': [widgets]},
  'colour': {'sources': files('test-colour.c'), 'needs': [widgets]},
  'file-names': {'sources': files('test-file-names.c'), 'needs': [widgets]},
  'labels': {'sources': files('test-labels.c'), 'needs': [widgets]},
  'preferences': {'sources': files('test-preferences.c'), 'needs': [widgets]},
}

widget_tests += {
  'number-field': {'sources': files('test-number-field.c') + widget_driving, 'needs': [widgets]},
  'inspector': {'sources': files('test-inspector.c') + widget_driving, 'needs': [widgets]},
  'forms': {'sources': files('test-forms.c') + widget_driving, 'needs': [widgets]},
  'timeline': {'sources': files('test-timeline.c') + widget_driving, 'needs': [widgets]},
  'problem-list': {'sources': files('test-problem-list.c') + widget_driving, 'needs': [widgets]},
}

windowless_tests += {'slot-guess': {'sources': files('test-slot-guess.c'), 'needs': [material_session, syntax]}}
