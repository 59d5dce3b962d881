ui_tests = {
  'ui': 'test_shader_editor.py',
  'ui-actors': 'test_actor_editor.py',
  'ui-assets': 'test_assets.py',
  'ui-bindings': 'test_bindings.py',
  'ui-charter-play': 'test_charter_play.py',
  'ui-charter': 'test_charter.py',
  'ui-charter-view': 'test_charter_view.py',
  'ui-compare': 'test_compare.py',
  'ui-fit': 'test_fit.py',
  'ui-judging': 'test_judging.py',
  'ui-live-link': 'test_live_link.py',
  'ui-models': 'test_model_viewer.py',
  'ui-navigation': 'test_navigation.py',
  'ui-outside-moves': 'test_outside_moves.py',
  'ui-particle-preview': 'test_particle_preview.py',
  'ui-particles': 'test_particle_editor.py',
  'ui-passes': 'test_passes.py',
  'ui-post': 'test_post_stack.py',
  'ui-probe': 'test_probe.py',
  'ui-project': 'test_project_page.py',
  'ui-textures': 'test_texture_viewer.py',
  'ui-water': 'test_water.py',
  'ui-window': 'test_window.py',
}
foreach name, file : ui_tests
  test(name, with_display, args: [python.full_path(), tap, files(file)], suite: 'ui', protocol: 'tap',
    env: test_environment, depends: [stock_data, gesso, gesso_cli, gesso_player], is_parallel: false, timeout: 1200)
endforeach
