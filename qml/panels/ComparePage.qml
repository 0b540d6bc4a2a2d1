import QtQuick
import Rowsmith

Item {
    EmptyState {
        iconName: "chart"
        title: "Compare"
    }
}
