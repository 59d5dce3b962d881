foreach name : ['barrel.glb', 'crate.mtl', 'crate.obj', 'crate.png', 'lantern.glb', 'robot.actor.xml', 'robot.glb',
                'robot-jump.glb']
  stock_data += fs.copyfile(name, install: true, install_dir: shipped_folder / 'examples/models')
endforeach
