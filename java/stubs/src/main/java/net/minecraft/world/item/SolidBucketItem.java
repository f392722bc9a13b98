package net.minecraft.world.item;

public class SolidBucketItem extends BlockItem {
    public SolidBucketItem(String name) {
        super(name);
    }
}
