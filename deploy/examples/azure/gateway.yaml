# The IDs are those of network.yaml in the local stack's subscription.
apiVersion: network.azure.upbound.io/v1beta2
kind: ApplicationGateway
metadata:
  name: demo
spec:
  forProvider:
    resourceGroupName: demo
    location: westeurope
    sku:
      name: Standard_v2
      tier: Standard_v2
      capacity: 1
    gatewayIpConfiguration:
      - name: ip
        subnetId: /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/demo/providers/Microsoft.Network/virtualNetworks/demo/subnets/demo
    frontendIpConfiguration:
      - name: public
        publicIpAddressId: /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/demo/providers/Microsoft.Network/publicIPAddresses/demo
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
