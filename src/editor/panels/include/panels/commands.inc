// A name in `Command`, then the other fields of its `CommandInfo`. The order is that of the menus.
COMMAND(New, "File", "New project", "Start an empty project", control(SDLK_n))
COMMAND(Open, "File", "Open…", "An image or a model, for its mips and moiré, or a project", control(SDLK_o),
        icon::open)
COMMAND(OpenModel, "File", "Open a model…", "See and score the textures of a glTF, GLB or OBJ where they are used", {}, icon::cube)
COMMAND(CloseModel, "File", "Close the model", "Its textures stay in the list")
COMMAND(AddTextureFolder, "File", "Add a texture folder…", "Audit and cook all the textures of a game", {}, icon::library)
COMMAND(OpenTiles, "File", "New atlas from a folder…",
        "A mod, a pack, or tiles: x_top and x_side are faces of block x", control_shift(SDLK_o), icon::blocks,
        anywhere, true)
COMMAND(OpenSheet, "File", "New atlas from a sheet…", "Cut one image into a grid of cells", {}, icon::page)
COMMAND(OpenTestPattern, "File", "New test pattern", "512 labelled blocks, for checking an engine's UVs")
COMMAND(OpenSample, "File", "Open the sample", "A small island, and textures that provoke moiré", {}, icon::cube)
COMMAND(Save, "File", "Save", "Save the project", control(SDLK_s), nullptr, anywhere, true)
COMMAND(SaveAs, "File", "Save as…", "Save the project in a new place", control_shift(SDLK_s))
COMMAND(Export, "File", "Export…", "Write the block table and the atlas for an engine", control(SDLK_e),
        icon::export_files)
COMMAND(ExportAll, "File", "Export to every target", "Export again to each place that the project remembers", {SDLK_F6})
COMMAND(ExportMips, "File", "Export mips…", "Write textures with their mips as KTX2, DDS, PNG or EXR",
        control_shift(SDLK_e), icon::export_files)
COMMAND(Cook, "File", "Cook…", "Write every texture with its mips, in the format that suits it and the target", {SDLK_F7}, icon::export_files)
COMMAND(SaveView, "File", "Save the view…", "Save the Distance view as a PNG", {}, icon::camera, Workspace::Distance)
COMMAND(SaveReplay, "File", "Save the replay…", "Save the recording as a GIF", {}, nullptr, Workspace::Distance)
COMMAND(SaveShader, "File", "Save the shader…", "Write our filter as one function, for a game's own materials", {},
        nullptr, Workspace::Distance)
COMMAND(ReloadImages, "File", "Reload images", "Read all the project's images again", {SDLK_F5}, nullptr, anywhere,
        true)
COMMAND(Quit, "File", "Quit", "", control(SDLK_q), nullptr, anywhere, true)

COMMAND(Undo, "Edit", "Undo", "Undo", control(SDLK_z), icon::undo)
COMMAND(Redo, "Edit", "Redo", "Redo", control_shift(SDLK_z), icon::redo)
COMMAND(ShowHistory, "Edit", "History", "Every step that can be undone or redone", control(SDLK_h), icon::history)
COMMAND(CopyCommandLine, "Edit", "Copy as command line", "The command that does this with the current settings",
        control_shift(SDLK_c), icon::copy)
COMMAND(Tune, "Edit", "Tune", "Search for the filter and the LOD bias with the least error", control(SDLK_t),
        icon::tune, Workspace::Distance, true)
COMMAND(StopTuning, "Edit", "Stop tuning", "", {}, nullptr, Workspace::Distance)
COMMAND(AddBlock, "Edit", "Add block", "Add a block with a new ID, made of the cell last picked", control(SDLK_b),
        icon::add, atlas, true)
COMMAND(DuplicateBlock, "Edit", "Duplicate block", "Copy the selected block under a new ID", control(SDLK_d),
        icon::copy, atlas)
COMMAND(CombineBlocks, "Edit", "Combine into states", "Make one block of the selected ones, with a state for each", {SDLK_c}, icon::blocks, atlas)
COMMAND(RenameBlock, "Edit", "Rename block", "", {SDLK_F2}, nullptr, atlas)
COMMAND(GroupBlocks, "Edit", "New group…", "Put the selected blocks in a new group", control(SDLK_g), nullptr, atlas)
COMMAND(CopyBlocks, "Edit", "Copy blocks", "", control(SDLK_c), nullptr, atlas)
COMMAND(PasteBlocks, "Edit", "Paste blocks", "", control(SDLK_v), nullptr, atlas)
COMMAND(PasteFaces, "Edit", "Paste faces", "", control_shift(SDLK_v), nullptr, atlas)
COMMAND(Delete, "Edit", "Delete", "Delete the blocks or the cells that are highlighted; IDs are not handed out again",
        {SDLK_DELETE}, icon::remove, atlas)
COMMAND(Find, "Edit", "Find", "", control(SDLK_f))
COMMAND(SelectAll, "Edit", "Select all", "Select every block or texture that is listed", control(SDLK_a))

COMMAND(AddFile, "Sources", "Add a file…", "Add a tile, a sheet, a model, a Tiled tileset or a zipped pack to this atlas", {},
        icon::add)
COMMAND(AddFolder, "Sources", "Add a folder…", "Add a folder of tiles or a pack to this atlas", {}, icon::folder)
COMMAND(AddBase, "Sources", "Add a base pack…", "Add the game's JAR, or a pack, for the textures and models that this pack borrows", {}, icon::blocks)
COMMAND(Sync, "Sources", "Sync", "Take in added, renamed and removed tiles; IDs stay", control(SDLK_r), icon::sync)
COMMAND(ImportIds, "Sources", "Import IDs…", "Give blocks the IDs in a game's table, saved as CSV", {}, icon::ids, anywhere, true)
COMMAND(ExportIds, "Sources", "Export IDs…", "Write the names and IDs as CSV, to edit in a spreadsheet and import again")

COMMAND(FillWithPage, "Cells", "Large page", "Let the page and the 3D grid change places", {SDLK_w}, icon::expand, atlas)
COMMAND(ReplacePicture, "Cells", "Replace picture…", "Show another file in this cell; its tile stays as it is", {},
        icon::image, atlas, true)
COMMAND(RestorePicture, "Cells", "Restore picture", "Show the source's tile again", {}, nullptr, atlas)
COMMAND(CutCell, "Cells", "Cut…", "Cut the cell into frames, or into a grid", {}, icon::page, atlas)
COMMAND(LayOver, "Cells", "Lay over a cell…", "Put another cell under this one, as dirt lies under grass", {}, nullptr, atlas)
COMMAND(OpenInPainter, "Cells", "Open in painter", "Open the cell's file in the system's program for it", {}, icon::paint,
        atlas)
COMMAND(ShowInFolder, "Cells", "Show in folder", "Open the folder that has the cell's file", {}, icon::folder, atlas)
COMMAND(PinCells, "Cells", "Pin or unpin", "No move or repack takes a pinned cell from its place", {SDLK_k}, icon::pin, atlas,
        true)
COMMAND(RepackByName, "Cells", "Repack by name", "", {}, nullptr, atlas)
COMMAND(RepackById, "Cells", "Repack by ID", "", {}, nullptr, atlas)
COMMAND(RepackByGroup, "Cells", "Repack by group", "", {}, nullptr, atlas)
COMMAND(RemoveUnusedCells, "Cells", "Remove unused cells", "", {}, nullptr, atlas, true)
COMMAND(SelectTool, "Grid", "Select", "Pick a block and one of its faces", {SDLK_v}, icon::select, atlas)
COMMAND(PaintTool, "Grid", "Paint", "Place the selected block", {SDLK_b}, icon::paint, atlas)
COMMAND(TurnTool, "Grid", "Turn", "Turn a block by a quarter", {SDLK_r}, icon::turn, atlas)
COMMAND(EraseTool, "Grid", "Erase", "Take blocks out of the grid", {SDLK_e}, icon::erase, atlas)
COMMAND(FillTool, "Grid", "Fill", "Fill a rectangle, or connected blocks of one kind, with the selected block", {SDLK_g},
        icon::fill, atlas)
COMMAND(AssignTool, "Grid", "Assign", "Put the cell last picked in the page on the faces that you click", {SDLK_a},
        icon::assign, atlas)
COMMAND(NextState, "Grid", "Next state", "Go to the next state of the selected block, to paint or to edit", {SDLK_n}, nullptr, atlas)
COMMAND(ShowEveryBlock, "Grid", "Show every block", "Replace the grid with one of each block", {}, nullptr, atlas, true)
COMMAND(Terrain, "Grid", "Generate terrain…", "Hills of the selected blocks, to judge repetition and seams", {SDLK_t},
        icon::terrain, atlas)
COMMAND(ClearGrid, "Grid", "Clear grid", "Empty the grid; the blocks stay in the project", {}, nullptr, atlas)

COMMAND(ShowMips, "View", "Mips", "Inspect every level", {SDLK_1}, icon::image)
COMMAND(ShowDistance, "View", "Distance", "See moiré and shimmer at a distance", {SDLK_2}, icon::distance)
COMMAND(ShowAtlas, "View", "Atlas", "Assign cells to blocks beside a 3D grid", {SDLK_3}, icon::blocks)
COMMAND(ShowLibrary, "View", "Library", "All the textures of a game: their memory, findings and rules", {SDLK_4}, icon::library)
COMMAND(Frame, "View", "Reset view", "Bring everything into view", {SDLK_f}, icon::frame, anywhere, true)
COMMAND(ShowLog, "View", "Warnings", "Every warning and error so far", control(SDLK_l), icon::warning)
COMMAND(ShowLayout, "View", "Seams and layout", "Which cells bleed into each other, and the remedies", {SDLK_l})
COMMAND(ShowIds, "View", "ID map", "Used, free and retired IDs", {SDLK_i}, icon::ids, atlas)
COMMAND(Play, "View", "Play animations", "Play or pause animated cells", {SDLK_p}, icon::play, atlas)
COMMAND(PreviousLevel, "View", "Larger level", "", {SDLK_LEFT}, nullptr, Workspace::Mips)
COMMAND(NextLevel, "View", "Smaller level", "", {SDLK_RIGHT}, nullptr, Workspace::Mips)
COMMAND(FlipComparison, "View", "Flip the comparison", "", {SDLK_x}, nullptr, Workspace::Mips)
COMMAND(Glide, "View", "Glide", "Move slowly forward: shimmer shows only in motion", {SDLK_SPACE}, icon::play,
        Workspace::Distance)

COMMAND(Shortcuts, "Help", "Shortcuts", "", {SDLK_F1})
COMMAND(About, "Help", "About mipwright")

// In no menu.
COMMAND(RepointSource, "", "Repoint…")
COMMAND(RestoreRemoved, "", "Bring back removed cells")
COMMAND(ShowSourceFolder, "", "Show in folder")
COMMAND(RemoveSource, "", "Remove source…")
COMMAND(ShowBlock, "")
COMMAND(ShowSources, "")
COMMAND(Rescale, "")
