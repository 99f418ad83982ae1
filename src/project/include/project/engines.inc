// A row for each engine. `NAME_exporter`, in a file of the exporters, says what its export holds.
ENGINE(generic)
ENGINE(three)
ENGINE(godot)
ENGINE(godot3)
ENGINE(unity)
ENGINE(unreal)
ENGINE(tiled)
ENGINE(gltf)
