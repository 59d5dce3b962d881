app_resources = gnome.compile_resources('app-resources', 'app.gresource.xml',
  source_dir: ['.', '../../data/icons'], c_name: 'gesso_app', extra_args: '--manual-register')

app_needs = [shader_tool, particle_tool, charter_tool, model_tool, texture_tool, compare_tool, widgets, formats,
  dependency('libpanel-1', include_type: 'system')]
app_needs += [assets_panel, game_panel]
app_library = static_library('gesso-app',
  files(
    'application.c',
    'cards.c',
    'command-search.c',
    'commands.c',
    'comparing.c',
    'dialogs.c',
    'dock.c',
    'environment.c',
    'following.c',
    'frames.c',
    'gallery.c',
    'game.c',
    'kept-views.c',
    'landing.c',
    'menus.c',
    'mirror.c',
    'opening.c',
    'outside-moves.c',
    'options.c',
    'page-panels.c',
    'panel-header.c',
    'project.c',
    'ranking.c',
    'recent.c',
    'saving.c',
    'screenshot.c',
    'session.c',
    'state-file.c',
    'tab-grid.c',
    'tab.c',
    'toasts.c',
    'tools.c',
    'welcome.c',
    'window-actions.c',
    'window.c',
    'workspaces.c',
  ),
  app_resources,
  c_args: strict,
  implicit_include_directories: false,
  dependencies: app_needs)
app = declare_dependency(link_with: app_library, dependencies: app_needs)
app_main = files('main.c')

share = get_option('datadir')
install_data('../../data/icons/org.gesso.Gesso.svg', install_dir: share / 'icons/hicolor/scalable/apps')
install_data('../../data/icons/org.gesso.Gesso-symbolic.svg', install_dir: share / 'icons/hicolor/symbolic/apps')
install_data('../../data/desktop/org.gesso.Gesso.desktop', install_dir: share / 'applications')
install_data('../../data/desktop/org.gesso.Gesso.xml', install_dir: share / 'mime/packages')
