player_sources = files('captions.c', 'game.c', 'main.c', 'options.c', 'outdoors.c', 'screen.c')
player_needs = [embedding, epoxy, stb, dependency('sdl2', include_type: 'system'), cc.find_library('m')]
