subdir('curves')
subdir('icons')

# A static library drops constructors that nothing names, so gesso_controls_init registers these.
widgets_resources = gnome.compile_resources('widgets-resources', 'widgets.gresource.xml',
  c_name: 'gesso_widgets', extra_args: '--manual-register')

widgets_needs = [diff, project, viewport, worker, adwaita]
widgets_library = static_library('gesso-widgets',
  files(
    'actions.c',
    'budget-watch.c',
    'colour-area.c',
    'colour-picker.c',
    'colour.c',
    'controls.c',
    'distribution-editor.c',
    'editor-parts.c',
    'editors.c',
    'file-editor.c',
    'file-names.c',
    'file-question.c',
    'filter-controls.c',
    'folder-list.c',
    'folder-stepper.c',
    'forms.c',
    'inspector.c',
    'labels.c',
    'name-picker.c',
    'notices.c',
    'number-field.c',
    'number-scale.c',
    'numbers-editor.c',
    'page-actions.c',
    'page.c',
    'pending.c',
    'popovers.c',
    'preferences.c',
    'present-project.c',
    'problem-list.c',
    'row-group.c',
    'row.c',
    'save-picture.c',
    'sheet.c',
    'split-view.c',
    'statistics-card.c',
    'statistics-rows.c',
    'status-badge.c',
    'sums.c',
    'swatch.c',
    'table.c',
    'telling.c',
    'texture-editor.c',
    'thumbnail-service.c',
    'thumbnail.c',
    'timeline/ruler.c',
    'timeline/ticks.c',
    'timeline/timeline.c',
  ),
  curve_sources,
  widgets_resources,
  icon_resources,
  c_args: strict,
  implicit_include_directories: false,
  dependencies: widgets_needs)
widgets = declare_dependency(link_with: widgets_library, dependencies: widgets_needs)

subdir('code')
subdir('session')
