import QtQuick
import Rowsmith

Item {
    EmptyState {
        iconName: "code"
        title: "Queries"
    }
}
