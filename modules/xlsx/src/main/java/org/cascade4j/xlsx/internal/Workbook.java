package org.cascade4j.xlsx.internal;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.channels.SeekableByteChannel;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;

/** An xlsx archive: its sheets and their tables, and the strings and number formats that their cells refer to. See ECMA-376. */
final class Workbook {
    /**
     * A sheet of cells.
     *
     * @param position among all the sheets, from 1
     * @param part its file in the archive
     */
    record Sheet(String name, int position, boolean isVisible, String part, List<DeclaredTable> tables) {}

    /** What Excel's Format as Table makes. Its range includes its header and its rows of totals. */
    record DeclaredTable(String name, Range range, boolean hasHeader, int totalsRows) {}

    /** The type is the last word of its URI. */
    private record Relationship(String id, String type, String part) {}

    private final String name;
    private final ZipFile archive;
    private final List<Sheet> sheets = new ArrayList<>();
    private final List<String> strings = new ArrayList<>();
    private final List<NumberFormat> styles = new ArrayList<>();

    /** It leaves nothing to close but the channel. */
    Workbook(String name, SeekableByteChannel file) throws IOException {
        this.name = name;
        archive = ZipFile.builder().setSeekableByteChannel(file).get();
        String main = parts(relationships(""), "officeDocument").get(0);
        List<Relationship> related = relationships(main);
        boolean countsFrom1904 = false;
        int position = 0;
        try (XmlPart xml = open(main)) {
            for (String element = xml.nextWithin(0); !element.isEmpty(); element = xml.nextWithin(0)) {
                if (element.equals("workbookPr")) {
                    countsFrom1904 |= Set.of("1", "true").contains(xml.attribute("date1904"));
                } else if (element.equals("sheet")) {
                    addSheet(xml, ++position, related);
                }
            }
        }
        if (sheets.isEmpty()) {
            throw new IOException("no sheet of cells");
        }
        for (String part : parts(related, "sharedStrings")) {
            try (XmlPart xml = open(part)) {
                while (xml.find("si")) {
                    strings.add(xml.richText());
                }
            }
        }
        for (String part : parts(related, "styles")) {
            readStyles(part, countsFrom1904);
        }
    }

    private void addSheet(XmlPart xml, int position, List<Relationship> related) throws IOException {
        for (Relationship link : related) {
            if (link.id().equals(xml.attribute("id")) && link.type().equals("worksheet")) {
                boolean isVisible = Set.of("", "visible").contains(xml.attribute("state"));
                sheets.add(new Sheet(xml.attribute("name"), position, isVisible, link.part(), tables(link.part())));
            }
        }
    }

    private List<DeclaredTable> tables(String sheetPart) throws IOException {
        List<DeclaredTable> tables = new ArrayList<>();
        for (String part : parts(relationships(sheetPart), "table")) {
            try (XmlPart xml = open(part)) {
                if (xml.find("table")) {
                    tables.add(new DeclaredTable(
                            xml.attribute("displayName"),
                            Range.of(xml.attribute("ref")),
                            xml.attribute("headerRowCount", 1) > 0,
                            xml.attribute("totalsRowCount", 0)));
                }
            }
        }
        return tables;
    }

    private void readStyles(String part, boolean countsFrom1904) throws IOException {
        Map<Integer, String> codes = new HashMap<>();
        Map<Integer, NumberFormat> formats = new HashMap<>();
        try (XmlPart xml = open(part)) {
            String section = "";
            for (String element = xml.nextWithin(0); !element.isEmpty(); element = xml.nextWithin(0)) {
                section = xml.depth() == 2 ? element : section;
                if (section.equals("numFmts") && element.equals("numFmt")) {
                    codes.put(xml.attribute("numFmtId", 0), xml.attribute("formatCode"));
                } else if (section.equals("cellXfs") && element.equals("xf")) {
                    styles.add(formats.computeIfAbsent(
                            xml.attribute("numFmtId", 0), id -> NumberFormat.of(id, codes.get(id), countsFrom1904)));
                }
            }
        }
    }

    private List<Relationship> relationships(String part) throws IOException {
        String folder = part.substring(0, part.lastIndexOf('/') + 1);
        String list = folder + "_rels/" + part.substring(folder.length()) + ".rels";
        List<Relationship> found = new ArrayList<>();
        if (archive.getEntry(list) != null) {
            try (XmlPart xml = open(list)) {
                while (xml.find("Relationship")) {
                    if (!xml.attribute("TargetMode").equals("External")) {
                        found.add(new Relationship(
                                xml.attribute("Id"),
                                xml.attribute("Type").replaceFirst(".*/", ""),
                                resolve(folder, xml.attribute("Target"))));
                    }
                }
            }
        }
        return found;
    }

    private static String resolve(String folder, String target) throws IOException {
        try {
            return new URI(null, null, target.startsWith("/") ? target : "/" + folder + target, null)
                    .normalize()
                    .getPath()
                    .substring(1);
        } catch (URISyntaxException failure) {
            throw new IOException(failure);
        }
    }

    private static List<String> parts(List<Relationship> related, String type) {
        return related.stream()
                .filter(link -> link.type().equals(type))
                .map(Relationship::part)
                .toList();
    }

    XmlPart open(String part) throws IOException {
        ZipArchiveEntry entry = archive.getEntry(part);
        return new XmlPart(name, entry == null ? InputStream.nullInputStream() : archive.getInputStream(entry));
    }

    String name() {
        return name;
    }

    List<Sheet> sheets() {
        return sheets;
    }

    String string(int index) {
        return strings.get(index);
    }

    NumberFormat format(int style) {
        return style < styles.size() ? styles.get(style) : NumberFormat.GENERAL;
    }
}
