apiVersion: network.azure.upbound.io/v1beta2
kind: ApplicationGateway
metadata:
  name: demo
spec:
  forProvider:
    resourceGroupNameRef: {name: demo}
    location: westeurope
    sku:
      name: Standard_v2
      tier: Standard_v2
      capacity: 1
    gatewayIpConfiguration:
      - name: ip
        subnetIdRef: {name: demo}
    frontendIpConfiguration:
      - name: public
        publicIpAddressIdRef: {name: demo}
    frontendPort:
      - name: http
        port: 80
    backendAddressPool:
      - name: pool
    backendHttpSettings:
      - name: settings
        cookieBasedAffinity: Disabled
        port: 80
        protocol: Http
        requestTimeout: 60
    httpListener:
      - name: listener
        frontendIpConfigurationName: public
        frontendPortName: http
        protocol: Http
    requestRoutingRule:
      - name: rule
        priority: 10
        ruleType: Basic
        httpListenerName: listener
        backendAddressPoolName: pool
        backendHttpSettingsName: settings
