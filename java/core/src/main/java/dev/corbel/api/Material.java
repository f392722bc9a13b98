package dev.corbel.api;

/** What a block is made of, for the elastic model. Stone is {@code new Material(2.4, 3, 8, 10)}. */
public record Material(double densityTPerM3, double tensionMpa, double compressionMpa, double modulusGpa) {
    public Material {
        for (double value : new double[] {densityTPerM3, tensionMpa, compressionMpa, modulusGpa}) {
            if (!(value > 0 && Double.isFinite(value))) {
                throw new IllegalArgumentException("a material's values must be positive numbers, and one is " + value);
            }
        }
    }
}
