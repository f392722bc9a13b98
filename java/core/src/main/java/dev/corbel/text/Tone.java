package dev.corbel.text;

/** The colour of a line. */
public enum Tone {
    PLAIN(0xffffff),
    QUIET(0xaaaaaa),
    GOOD(0x55ff55),
    WARNING(0xffaa00),
    BAD(0xff5555);

    final int rgb;

    /** For a load over its limit. */
    public static Tone ofRatio(double ratio) {
        return ratio < 0.7 ? GOOD : ratio < 0.9 ? WARNING : BAD;
    }

    Tone(int rgb) {
        this.rgb = rgb;
    }
}
