curve_sheet = files('../widgets/table-sheet.c')

windowless_tests += {
  'curve-editing': {'sources': files('test-editing.c') + curve_sheet, 'needs': [widgets]},
  'curve-shapes': {'sources': files('test-shapes.c') + curve_sheet, 'needs': [widgets]},
}

widget_tests += {
  'curve-editors': {'sources': files('test-editors.c', '../widgets/driving.c') + curve_sheet, 'needs': [widgets]},
}
