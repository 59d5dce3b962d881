note_editor = declare_dependency(
  link_with: static_library('gesso-note-editor', 'editor.c', 'note-tool.c', dependencies: app,
    implicit_include_directories: false),
  dependencies: app)

foreach name : ['commands', 'documents', 'session']
  widget_tests += {'window-' + name: {'sources': files(name + '.c'), 'needs': [note_editor]}}
endforeach
