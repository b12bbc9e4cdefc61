// Drawing a wire between two ports.
#include "editor/document/use_commands.h"
#include "editor/tools/gestures.h"

namespace stateyard::tools {
namespace {

using document::Port;

class WireGesture final : public Gesture {
public:
    WireGesture(const ToolContext& context, const canvas::Hit& port)
        : Gesture(context, port.nearest), held_(portsOf(port.state)[port.position]) {
        for (const StateHandle state : context.document.machine().subtree()) {
            for (const Port& other : partnersOn(state))
                context.view.editOverlay().freePorts.push_back(other.at);
        }
    }

    void moveTo(Point point) override {
        const auto port = partnerAt(point);
        const Point end = port ? port->at : point;
        context_.view.editOverlay().pendingWire = held_.isOutput ? std::pair(start_, end) : std::pair(end, start_);
    }

    void finishAt(Point point) override {
        if (const auto port = partnerAt(point))
            document::addWire(context_.document, (held_.isOutput ? held_ : *port).event,
                              (held_.isOutput ? *port : held_).event);
        else
            context_.document.showMessage("A wire leads from a port on an object's right edge to one on a left edge.");
    }

private:
    std::vector<Port> portsOf(StateHandle state) const {
        return document::portsOf(context_.document.textLayout(), context_.document.diagram(), state);
    }

    std::vector<Port> partnersOn(StateHandle state) const {
        std::vector<Port> ports = portsOf(state);
        std::erase_if(ports, [this](const Port& port) { return port.isOutput == held_.isOutput; });
        return ports;
    }

    // Anywhere on an object means its nearest port. A slip beside the port that is held means none.
    std::optional<Port> partnerAt(Point point) const {
        constexpr int reach = 14;
        const std::vector<Port> ports = partnersOn(canvas::stateAt(context_.document, point, {}, reach));
        if (ports.empty() || distanceBetween(point, start_) < 3 * reach)
            return std::nullopt;
        return std::ranges::min(ports, {}, [point](const Port& port) { return std::abs(port.at.y - point.y); });
    }

    Port held_;
};

} // namespace

std::unique_ptr<Gesture> wireGesture(const ToolContext& context, const canvas::Hit& port) {
    return std::make_unique<WireGesture>(context, port);
}

} // namespace stateyard::tools
