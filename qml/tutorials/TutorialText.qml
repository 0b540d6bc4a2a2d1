pragma ComponentBehavior: Bound
import QtQuick
import Rowsmith

// Paragraphs that app/window/tutorials/card_text.h has styled, and in which it has escaped all else. The card's text
// stands in positioners, as nested layouts keep stale heights for rich text that wraps.
Column {
    id: prose

    property string words
    property color ink: Theme.text
    property font font: Theme.bodyFont
    property int alignment: Text.AlignLeft
    readonly property var paragraphs: words.split("\n")

    function coloured(text: string): string {
        return text.replace(/<var>/g, "<b><font color='" + Theme.accent + "'>").replace(/<\/var>/g, "</font></b>").replace(/<tt>/g, "<font face='" + Theme.codeFont.family + "'>").replace(/<\/tt>/g, "</font>");
    }

    spacing: 6

    Repeater {
        model: prose.paragraphs.length

        Paragraph {
            required property int index
            readonly property string own: prose.paragraphs[index] ?? ""

            width: prose.width
            text: prose.coloured(own)
            textFormat: Text.RichText
            color: prose.ink
            font: prose.font
            horizontalAlignment: prose.alignment
            Accessible.name: own.replace(/<[^>]*>/g, "")
        }
    }
}
