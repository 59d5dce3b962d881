# The sanitised build has no pack of the courtyard, and its library is not one that a plain `cc` can link.
if get_option('b_sanitize') == 'none'
  test('player', python, args: [tap, files('test_player.py')], suite: 'windowless', protocol: 'tap',
    env: test_environment, depends: [stock_data, gesso_cli, gesso_player, demo_pack], timeout: 600)
  test('gallery', python, args: [tap, files('test_gallery.py')], suite: 'windowless', protocol: 'tap',
    env: test_environment, depends: stock_data)
  test('old-packs', python, args: [tap, files('test_old_packs.py')], suite: 'windowless', protocol: 'tap',
    env: test_environment, depends: [stock_data, gesso_cli, gesso_player, level_server], timeout: 600)
  test('ui-player', with_display, args: [python.full_path(), tap, files('test_player_window.py')], suite: 'ui',
    protocol: 'tap', env: test_environment, depends: [stock_data, gesso_cli, gesso_player], is_parallel: false,
    timeout: 600)
endif
