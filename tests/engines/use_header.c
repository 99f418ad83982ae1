#include "blocks.h"

#include <assert.h>
#include <stdio.h>

static int uploads = 0;

static void upload(const mw_instances* instances, int32_t first, int32_t count) {
    assert(first == 0 && count <= instances->count);
    ++uploads;
}

int main(void) {
    mw_instance storage[2];
    mw_instances all = {storage, 2, upload, 0, 0, 0};
    int x, y, z;
    unsigned hash;
    int at;
    assert(MW_BLOCK_CLASS == 3 && MW_BLOCK_U8349 == 4 && MW_BLOCK_N9_LIVES == 5 && MW_BLOCK_N9_LIVES_6 == 6);
    assert(mw_add(&all, 0, 0, 0) == 0 && mw_add(&all, 1, 0, 0) == 1 && mw_add(&all, 2, 0, 0) == -1);
    assert(mw_get_block(&all, 1) == 0 && mw_get_block(&all, 2) == -1 && !mw_set_block(&all, 2, 1, 1));
    assert(mw_set_block(&all, 1, MW_BLOCK_CLASS, 0) && uploads == 0 && mw_set_block(&all, 0, 2, 1) && uploads == 1);
    assert(storage[1].index == 3 && mw_cell_of(3, 0) == &mw_cells[2] && mw_find_block(99) == NULL);
    for (at = 0; scanf("%d %d %d %u", &x, &y, &z, &hash) == 4; ++at) {
        assert(mw_index_at(1, x, y, z) == (hash % 4 > 0));
    }
    assert(at > 0);
    for (at = 0; at < MW_BLOCKS; ++at) {
        const mw_block* block = &mw_blocks[at];
        printf("%s [%d, %d, %d, %d]|", block->name, mw_icon_x(block), mw_icon_y(block), MW_ICON_SIDE, MW_ICON_SIDE);
    }
    return 0;
}
