#pragma once

#include "core/base/text.hpp"
#include "situations.hpp"

/// Systems whose behaviour is known from theory or from the literature.
namespace phasescape::textbook {

inline Situation with(Situation situation, std::string_view parameter, double value) {
    situation.uniforms[System::parameterSlot(
        findNamed(situation.dynamics->system().parameters, parameter).value())] = value;
    return situation;
}

inline Situation pendulum() {
    return situationOf("par damping=0.2\nx'=y\ny'=-9*sin(x)-damping*y\ninit x=1\n@ dt=0.05\n",
                       {{-10, 10}, {-8, 8}});
}

inline Situation lorenz() {
    return situationOf("par r=28,s=10,b=2.6666666666666665\nx'=s*(y-x)\ny'=x*(r-z)-y\nz'=x*y-b*z\ninit "
                       "x=1,y=1,z=1\n@ dt=0.01\n",
                       {{-20, 20}, {-25, 25}, {0, 50}});
}

inline Situation logistic() {
    return situationOf("par r=3.9\nx(t+1)=r*x*(1-x)\ninit x=0.3\n", {{0, 1}});
}

inline Situation henon() {
    return situationOf("par a=1.4,b=0.3\nx(t+1)=1-a*x^2+y\ny(t+1)=b*x\n", {{-2, 2}, {-2, 2}});
}

/// Ditzinger and Haken's two percepts, with A = 1.5.
inline Situation perceptualSwitching() {
    return situationOf("par b=2,g=0.1\nx'=x*(l-1.5*x^2-b*y^2)\ny'=y*(m-b*x^2-1.5*y^2)\nl'=g*(1-l-x^2)\n"
                       "m'=g*(1-m-y^2)\ninit x=1,y=0.1,l=1,m=1\n@ dt=0.1,total=200\n",
                       {{-1, 1}, {-1, 1}, {0, 1}, {0, 1}});
}

/// r' = a r - r^3, turning at the rate w.
inline Situation hopf() {
    return situationOf("par a=1,w=1\nq=a-x^2-y^2\nx'=q*x-w*y\ny'=q*y+w*x\ninit x=0.1\n", {{-2, 2}, {-2, 2}});
}

} // namespace phasescape::textbook
