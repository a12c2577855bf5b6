package org.cascade4j.xlsx.internal;

import com.fasterxml.aalto.stax.InputFactoryImpl;
import java.io.Closeable;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.cascade4j.InvalidInputException;
import org.cascade4j.internal.util.Names;
import org.cascade4j.tabular.internal.read.Limits;

/** One of a workbook's XML files, read element by element. A small archive can unpack to any size, so no text may pass a limit. */
final class XmlPart implements Closeable {
    private static final int MAX_DEPTH = 100;
    private static final Pattern ESCAPE = Pattern.compile("_x(\\p{XDigit}{4})_");

    private final String name;
    private final InputStream bytes;
    private final XMLStreamReader xml;
    private long bytesOfElement;
    private int depth;

    /** Messages use the workbook's name. */
    XmlPart(String name, InputStream unpacked) throws IOException {
        this.name = name;
        bytes = new FilterInputStream(unpacked) {
            @Override
            public int read(byte[] into, int offset, int length) throws IOException {
                int count = in.read(into, offset, length);
                bytesOfElement += count;
                requireWithinLimit(bytesOfElement);
                return count;
            }
        };
        XMLInputFactory factory = new InputFactoryImpl();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        try {
            xml = factory.createXMLStreamReader(bytes);
        } catch (XMLStreamException failure) {
            throw new IOException(failure);
        }
    }

    private void requireWithinLimit(long size) {
        if (size > Limits.CELL_BYTES) {
            throw new InvalidInputException(
                    name + " has a cell larger than the limit of " + Names.size(Limits.CELL_BYTES));
        }
    }

    /** Of the current element: 1 for the root. */
    int depth() {
        return depth;
    }

    /** Moves to the next element at any depth within the one that is this deep, and returns its name; empty at that one's end. */
    String nextWithin(int parentDepth) throws IOException {
        try {
            while (depth >= parentDepth && xml.hasNext()) {
                int event = xml.next();
                if (event == XMLStreamConstants.START_ELEMENT) {
                    bytesOfElement = 0;
                    Objects.checkIndex(++depth, MAX_DEPTH);
                    return xml.getLocalName();
                } else if (event == XMLStreamConstants.END_ELEMENT) {
                    depth--;
                }
            }
            return "";
        } catch (XMLStreamException failure) {
            throw new IOException(failure);
        }
    }

    /** Moves to the next element of this name, and returns whether there is one. */
    boolean find(String element) throws IOException {
        String found = nextWithin(0);
        while (!found.isEmpty() && !found.equals(element)) {
            found = nextWithin(0);
        }
        return !found.isEmpty();
    }

    /** The current element's attribute in any namespace; empty if it has none. */
    String attribute(String attribute) {
        for (int index = 0; index < xml.getAttributeCount(); index++) {
            if (xml.getAttributeLocalName(index).equals(attribute)) {
                return xml.getAttributeValue(index);
            }
        }
        return "";
    }

    int attribute(String attribute, int otherwise) {
        String text = attribute(attribute);
        return text.isEmpty() ? otherwise : Integer.parseInt(text);
    }

    /** The text of the current element, which has no others in it. */
    String text() throws IOException {
        try {
            depth--;
            return xml.getElementText();
        } catch (XMLStreamException failure) {
            throw new IOException(failure);
        }
    }

    /** The current string's runs of text, without the guides to their pronunciation. */
    String richText() throws IOException {
        StringBuilder text = new StringBuilder();
        int own = depth;
        boolean isGuide = false;
        for (String element = nextWithin(own); !element.isEmpty(); element = nextWithin(own)) {
            isGuide = depth == own + 1 ? element.equals("rPh") : isGuide;
            if (element.equals("t") && !isGuide) {
                requireWithinLimit(text.append(text()).length());
            }
        }
        return unescape(text.toString());
    }

    /** A character that XML cannot hold is written as _x000D_. */
    static String unescape(String text) {
        return text.contains("_x")
                ? ESCAPE.matcher(text)
                        .replaceAll(code ->
                                Matcher.quoteReplacement(Character.toString(Integer.parseInt(code.group(1), 16))))
                : text;
    }

    @Override
    public void close() throws IOException {
        bytes.close();
    }
}
