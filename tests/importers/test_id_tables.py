from pictures import exported, noise, save


def test_blocks_that_make_room_keep_out_of_a_groups_ids(mipwright, folder):
    for seed, name in enumerate("abcde"):
        save(folder / f"tiles/{name}.png", noise(16, 16, seed, True))
    exported(mipwright, "--tiles", "tiles")
    mipwright("atlas", "group", "world.mipwright", "ores", "--ids", "7-19")
    (folder / "ids.csv").write_text("id,name\n1,d\n2,e\n")
    mipwright("atlas", "ids", "world.mipwright", "ids.csv", "--make-room")
    assert mipwright.synced().ids() == {"d": 1, "e": 2, "c": 3, "a": 6, "b": 20}
